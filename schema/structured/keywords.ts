// JSON Schema's vocabulary. Apart from the validator, so that it can be used without loading that.

export const TYPES: unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];

export const HOLDS_LIST = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
export const HOLDS_NAMED = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
/** Before draft 2020-12, `items` may hold a list instead. */
export const HOLDS_ONE = [
  ...['items', 'additionalItems', 'unevaluatedItems', 'contains', 'not', 'if', 'then', 'else'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
];
export const HOLDS_NUMBER = /^((min|max)(imum|Length|Items|Properties|Contains)|multipleOf)$/;

/** These can say what a value is without a `type`. */
export const STANDS_FOR_TYPE = ['anyOf', 'oneOf', 'allOf', '$ref', 'enum', 'const'];
