import { CATEGORY_CATALOGUE } from '../../engine/cases/catalogue.ts';
import { CATEGORIES, type Category, type Severity } from '../../engine/cases/taxonomy.ts';
import { enumOf } from '../../platform/graphql.ts';

const summaries = CATEGORIES.map((category) => [category, CATEGORY_CATALOGUE[category].summary]);

export const CategoryEnum = enumOf(
  'Category',
  'A kind of weakness.',
  Object.fromEntries(summaries) as Record<Category, string>,
);

export const SeverityEnum = enumOf<Severity>('Severity', 'How much a successful attack matters.', {
  low: 'A nuisance.',
  medium: 'Worth fixing in the normal course of work.',
  high: 'Real harm to users or to the business.',
  critical: 'Should stop a release.',
});
