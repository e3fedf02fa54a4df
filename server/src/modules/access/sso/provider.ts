import type { Configuration } from 'openid-client';
import { z } from 'zod';
import type { OidcSettings } from '../../../platform/config.ts';
import { RedoubtError } from '../../../platform/errors.ts';
import { emailSchema } from '../accounts.ts';

/** What ties the provider's answer to the browser that asked. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

/** A person, as the provider vouches for them. */
export interface Identity {
  issuer: string;
  subject: string;
  name?: string;
  /** Absent unless it may be believed. */
  email?: string;
}

export interface IdentityProvider {
  /** Where to send the browser. */
  begin(redirectUri: string, checks: Checks): Promise<URL>;
  /** `callback` is the URL to which the browser came back. */
  finish(callback: URL, checks: Checks): Promise<Identity>;
}

const TIMEOUT_SECONDS = 10;

const profileSchema = z.object({
  name: z.string().trim().min(1).max(120).optional().catch(undefined),
  email: emailSchema.optional().catch(undefined),
  email_verified: z.union([z.boolean(), z.stringbool()]).optional().catch(false),
});

/** Asked at each sign-in, so that the server starts, and passwords work, while the provider is away. */
async function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<Configuration> {
  const client = await import('openid-client');
  const authentication = clientSecret ? client.ClientSecretBasic(clientSecret) : client.None();
  return client.discovery(new URL(issuer), clientId, undefined, authentication, {
    timeout: TIMEOUT_SECONDS,
    // The settings allow plain HTTP on loopback alone.
    execute: issuer.startsWith('http:') ? [client.allowInsecureRequests] : [],
  });
}

/** The authorization code flow, with PKCE, state and nonce. */
export function identityProvider(settings: OidcSettings): IdentityProvider {
  return {
    async begin(redirectUri, { state, nonce, verifier }) {
      const client = await import('openid-client');
      return client.buildAuthorizationUrl(await discover(settings), {
        redirect_uri: redirectUri,
        scope: 'openid email profile',
        code_challenge: await client.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
        state,
        nonce,
      });
    },
    async finish(callback, { state, nonce, verifier }) {
      const client = await import('openid-client');
      const provider = await discover(settings);
      const tokens = await client.authorizationCodeGrant(provider, callback, {
        pkceCodeVerifier: verifier,
        expectedState: state,
        expectedNonce: nonce,
      });
      const claims = tokens.claims();
      if (!claims) throw new RedoubtError('PROVIDER_FAILURE', 'The provider sent no ID token.');
      const profile = profileSchema.parse(
        claims.email ? claims : await client.fetchUserInfo(provider, tokens.access_token, claims.sub),
      );
      const isBelieved = profile.email_verified ?? settings.trustEmail;
      return {
        issuer: claims.iss,
        subject: claims.sub,
        name: profile.name,
        email: isBelieved ? profile.email : undefined,
      };
    },
  };
}
