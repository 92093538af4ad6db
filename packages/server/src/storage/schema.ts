import type { ColumnType, Kysely, Migration } from 'kysely';

/** The driver reads a blob as an ArrayBuffer. */
type Bytes = ColumnType<ArrayBuffer, Uint8Array, Uint8Array>;

export interface Tables {
  /** `epoch` rises at each load. A writer that holds an older one is refused. */
  worlds: { id: string; name: string; created_at: string; epoch: number };
  links: { secret: string; world_id: string; role: 'owner' };
  snapshots: { world_id: string; seq: number; body: Bytes };
  log: { world_id: string; seq: number; body: Bytes };
  /** Facts about the data folder as a whole. */
  facts: { name: string; value: string };
}

/** Run in the order of their names. One that has been released never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-worlds': {
    async up({ schema }: Kysely<unknown>): Promise<void> {
      await schema
        .createTable('worlds')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('name', 'text', (column) => column.notNull())
        .addColumn('created_at', 'text', (column) => column.notNull())
        .addColumn('epoch', 'integer', (column) => column.notNull())
        .execute();
      await schema
        .createTable('links')
        .addColumn('secret', 'text', (column) => column.primaryKey())
        .addColumn('world_id', 'text', (column) =>
          column.notNull().references('worlds.id').onDelete('cascade'),
        )
        .addColumn('role', 'text', (column) => column.notNull())
        .execute();
      for (const table of ['snapshots', 'log']) {
        await schema
          .createTable(table)
          .addColumn('world_id', 'text', (column) =>
            column.notNull().references('worlds.id').onDelete('cascade'),
          )
          .addColumn('seq', 'bigint', (column) => column.notNull())
          .addColumn('body', 'blob', (column) => column.notNull())
          .addPrimaryKeyConstraint(`${table}_key`, ['world_id', 'seq'])
          .execute();
      }
      await schema
        .createTable('facts')
        .addColumn('name', 'text', (column) => column.primaryKey())
        .addColumn('value', 'text', (column) => column.notNull())
        .execute();
    },
  },
};
