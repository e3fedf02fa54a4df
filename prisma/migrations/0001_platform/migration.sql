-- Guards shared by every module. All raise SQLSTATE RD001, which the API reports as CONFLICT.

CREATE FUNCTION refuse(reason text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '%', reason USING ERRCODE = 'RD001';
END $$;

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM refuse(format('%s is immutable: %s is refused', TG_TABLE_NAME, TG_OP));
  RETURN NULL;
END $$;

-- Refuses an update of any column that the trigger's arguments do not name.
CREATE FUNCTION refuse_change_except() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF to_jsonb(NEW) - TG_ARGV IS DISTINCT FROM to_jsonb(OLD) - TG_ARGV THEN
    PERFORM refuse(format('%s is immutable but for %s', TG_TABLE_NAME, array_to_string(TG_ARGV, ', ')));
  END IF;
  RETURN NEW;
END $$;

-- Rows of the table can never be removed.
CREATE PROCEDURE keep_rows(target regclass) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE TRIGGER keep_rows BEFORE DELETE OR TRUNCATE ON %s FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()',
    target);
END $$;

-- Rows can be added, and nothing else.
CREATE PROCEDURE append_only(target regclass) LANGUAGE plpgsql AS $$
BEGIN
  CALL keep_rows(target);
  EXECUTE format(
    'CREATE TRIGGER freeze_rows BEFORE UPDATE ON %s FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()', target);
END $$;

-- Rows can be added, and the named lifecycle columns can change.
CREATE PROCEDURE immutable_except(target regclass, VARIADIC columns text[]) LANGUAGE plpgsql AS $$
BEGIN
  CALL keep_rows(target);
  EXECUTE format(
    'CREATE TRIGGER freeze_rows BEFORE UPDATE ON %s FOR EACH ROW EXECUTE FUNCTION refuse_change_except(%s)',
    target, (SELECT string_agg(quote_literal(name), ', ') FROM unnest(columns) AS name));
END $$;

-- Declared in rank order, so that comparison and sorting follow the rank.
CREATE TYPE "Severity" AS ENUM ('low', 'medium', 'high', 'critical');

-- One row, which tells whether a process holds the secret key that the database was set up with.
CREATE TABLE installation ("keyCheck" text PRIMARY KEY);
CREATE UNIQUE INDEX ON installation ((true));

-- One row, which tells workers whether other machines can reach the server.
CREATE TABLE exposure ("isExposed" boolean PRIMARY KEY);
CREATE UNIQUE INDEX ON exposure ((true));
INSERT INTO exposure VALUES (false);
