// Three Django sites, whose models and rows are in ../sites: Django's admin, Wagtail, and our own pages of components.
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { pythonWith } from '@/bench/python';
import { installed, LOGIN, run, type Starter, seeded, startServer } from './application';

const FROM_PYPI = ['Django==5.2.20', 'wagtail==7.4.5'];
const FROM_NPM = ['ag-grid-community@36.2.0', 'quill@2.0.3', 'sortablejs@1.15.7', 'chart.js@4.6.1'];
const ADMIN_LOGIN = { path: '/admin/login/', name: '#id_username', password: '#id_password' };

async function install() {
  const interpreter = await pythonWith(FROM_PYPI);
  const components = await installed(FROM_NPM, (folder) =>
    run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', ...FROM_NPM]),
  );
  return { interpreter, components: join(components, 'node_modules') };
}

const site =
  (name: string, queries: string[], login?: typeof ADMIN_LOGIN): Starter =>
  async (folder, port) => {
    const { interpreter, components } = await install();
    const env = {
      ...process.env,
      SITE: name,
      DATA: folder,
      COMPONENTS: components,
      DJANGO_SETTINGS_MODULE: 'settings',
      PYTHONDONTWRITEBYTECODE: '1',
    };
    const options = { env, cwd: join(import.meta.dirname, '..', 'sites') };
    await run(interpreter, ['seed.py', LOGIN.name, LOGIN.password], options);
    const database = await seeded(join(folder, 'data.db'), queries);
    const media = join(folder, 'media');
    const url = `http://127.0.0.1:${port}`;
    const args = ['-m', 'django', 'runserver', '--noreload', `127.0.0.1:${port}`];
    return {
      url,
      login,
      async state() {
        const state = await database.state();
        for (const file of await glob('**', { cwd: media }))
          state[`upload ${file}`] = { text: await readFile(join(media, file), 'utf8') };
        return state;
      },
      async reset() {
        await database.reset();
        await rm(media, { recursive: true, force: true });
      },
      stop: await startServer(url, interpreter, args, options),
    };
  };

export const startShop = site(
  'shop',
  [
    `select 'customer ' || name thing, email, phone, country, newsletter from shop_customer`,
    `select 'product ' || name thing, sku, price, erase(char(13), description) description, manual,
      (select group_concat(name) from shop_tag t join shop_product_tags on t.id = tag_id where product_id = p.id) tags
      from shop_product p`,
    `select 'order ' || o.id thing, c.name customer, status, delivery,
      (select group_concat(quantity || ' ' || name, ', ') from shop_line join shop_product p on p.id = product_id
        where order_id = o.id) lines
      from shop_order o join shop_customer c on c.id = customer_id`,
  ],
  ADMIN_LOGIN,
);

export const startWagtail = site(
  'journal',
  [
    // The editor gives each block a random key.
    `select 'page ' || slug thing, title, live, erase(' data-block-key="\\w+"', body) body
      from wagtailcore_page join journal_article on id = page_ptr_id`,
    `select 'pages' thing, group_concat(slug, ' ') slugs from (select slug from wagtailcore_page where depth = 3 order by path)`,
    `select 'redirect ' || old_path thing, redirect_link, is_permanent from wagtailredirects_redirect`,
    `select 'document ' || file thing, title, file_size from wagtaildocs_document`,
  ],
  ADMIN_LOGIN,
);

export const startComponents = site('desk', ['select name thing, value from desk_record']);
