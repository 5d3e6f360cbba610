import { BULK_JOBS } from './bulk';
import { COMPONENT_JOBS } from './components';
import { DJANGO_JOBS } from './django';
import { GITEA_JOBS } from './gitea';
import { WAGTAIL_JOBS } from './wagtail';

export const JOBS = [...DJANGO_JOBS, ...GITEA_JOBS, ...WAGTAIL_JOBS, ...COMPONENT_JOBS, ...BULK_JOBS];
