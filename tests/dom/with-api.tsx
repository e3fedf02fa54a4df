import { cleanup, render } from '@testing-library/react';
import type { ReactNode } from 'react';
import { MemoryRouter } from 'react-router';
import { Client, fetchExchange, Provider } from 'urql';
import { onTestFinished } from 'vitest';

/** Renders against an API that gives these answers, and returns the list of the mutations' inputs. */
export function renderWithApi(element: ReactNode, answers: { mutation: object; query?: object }) {
  const inputs: unknown[] = [];
  const client = new Client({
    url: '/graphql',
    preferGetMethod: false,
    exchanges: [fetchExchange],
    fetch: async (_url, request) => {
      const { input } = JSON.parse(String(request?.body)).variables;
      if (input) inputs.push(input);
      return Response.json(input ? answers.mutation : answers.query);
    },
  });
  onTestFinished(cleanup);
  render(
    <MemoryRouter>
      <Provider value={client}>{element}</Provider>
    </MemoryRouter>,
  );
  return inputs;
}
