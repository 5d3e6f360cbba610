/** Has the browser send these fields, as a form of the page would. */
export function post(address: string, fields: FormData, enctype: string, target = '_self'): void {
  const form = Object.assign(document.createElement('form'), { method: 'post', action: address, enctype, target });
  form.addEventListener('formdata', ({ formData }) =>
    fields.forEach((value, name) => void formData.append(name, value)),
  );
  document.documentElement.appendChild(form).submit();
}
