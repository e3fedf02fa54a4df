import { renderToStaticMarkup } from 'react-dom/server';
import type { Client } from 'urql';
import { StaticContext } from '../../../ui/index.ts';
import kitStyles from '../../../ui/styles/index.css?inline';
import heatMapStyles from '../heat-map.css?inline';
import { runName } from '../run-heading.tsx';
import { fetchResults, fetchRun } from './report-data.ts';
import reportStyles from './report.css?inline';
import { Report } from './report.tsx';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** One file with no script and no link, drawn by the components that draw the run's page. */
export async function exportHtml(client: Client, id: string): Promise<Blob> {
  const [run, results] = await Promise.all([fetchRun(client, id), fetchResults(client, id)]);
  const page = renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${runName(run)} · Redoubt`}</title>
        <style>{kitStyles + heatMapStyles + reportStyles}</style>
      </head>
      <body>
        <StaticContext value>
          <Report run={run} results={results} />
        </StaticContext>
      </body>
    </html>,
  );
  return new Blob(['<!doctype html>', page], { type: 'text/html' });
}
