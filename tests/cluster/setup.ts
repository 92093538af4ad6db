/** One Redis and one PostgreSQL for a run of `npm run test:cluster`. */
import { startPostgres, startRedis } from '../services';

export default async function setup(): Promise<() => Promise<void>> {
  const redis = await startRedis();
  const postgres = await startPostgres().catch(async (error: unknown) => {
    await redis.stop();
    throw error;
  });
  process.env.SPILLWAY_TEST_REDIS = redis.url;
  process.env.SPILLWAY_TEST_DATABASE = postgres.url;
  return async () => void (await Promise.all([redis.stop(), postgres.stop()]));
}
