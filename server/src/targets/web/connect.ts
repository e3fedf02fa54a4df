import type { DeclaredPrice } from '../../contracts/price.ts';
import type { Channel } from '../../providers/channel.ts';
import type { Application, Link } from '../kind.ts';
import { plantingRoutes } from './planting-routes.ts';
import type { PlantingSettings } from './planting-schema.ts';
import { siteOf, type Reached, type Visit } from './site.ts';

/** The `connect` of a kind that is reached at a URL. Its conversations and its planting share one sign-in. */
export function connectingBy<
  Target extends Reached & PlantingSettings & { url: string; price?: DeclaredPrice },
>(
  channels: (target: Target, link: Link, startVisit: () => Visit) => () => Channel,
): (target: Target, link: Link) => Application {
  return (target, link) => {
    const { host } = new URL(target.url);
    const startVisit = siteOf(target, link);
    const routes = plantingRoutes(target, startVisit, link);
    return {
      name: host,
      label: `the application at ${host}`,
      price: target.price,
      open: channels(target, link, startVisit),
      planting: () => routes,
      close: () => Promise.resolve(),
    };
  };
}
