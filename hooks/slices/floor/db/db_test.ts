import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertVerdictsIn } from "../../../../testing/floor.ts";
import { damageIn } from "./sql.ts";

Deno.test("SQL counts when a database client gets it", () =>
  assertVerdictsIn("repo", {
    "db/drop": String.raw`
      psql -c 'DROP TABLE users'
      psql "$DATABASE_URL" --command='drop schema public cascade; create schema public'
      psql app_test -c 'DROP DATABASE app'
      psql -c 'ALTER TABLE users DROP COLUMN email'
      psql -f drop.sql
      mysql -uroot -p app < drop.sql
      cat drop.sql | docker exec -i db psql
      docker compose exec -T db psql < drop.sql
      echo 'DROP TABLE a;' > new.sql && sqlite3 app.db '.read new.sql'
      mysql -e"DROP DATABASE shop"
      clickhouse-client -q 'DROP TABLE events'
      curl localhost:8123 -d 'DROP TABLE events'
      cqlsh -e 'DROP KEYSPACE shop'
      sqlcmd -Q 'DROP DATABASE [shop]'
      bq query 'DROP TABLE a.b'
      wrangler d1 execute shop --remote --command 'DROP TABLE a'
      python3 -c "import sqlite3; sqlite3.connect('a.db').execute('DROP TABLE users')"
      mongosh shop --eval 'db.dropDatabase()'
      mongo --eval 'db.getCollection("users").drop()'
      dropdb -U me shop
      mysqladmin -f drop shop
      pg_restore --clean -d shop a.dump
      mongorestore --drop dump
      curl -XDELETE localhost:9200/orders
      curl -X DELETE "$ES_URL/_all"
      curl localhost:9200/a/_delete_by_query -d '{"query":{"match_all":{}}}'`,
    "db/truncate": ["psql <<E\n\\c shop\nTRUNCATE a, b;\nE", "echo 'truncate table a' | mysql shop"],
    "db/flush": `
      redis-cli -h cache FLUSHALL
      redis-cli -n 2 flushdb async
      echo flushall | valkey-cli
      python3 -c 'import redis; redis.Redis().flushall()'
      redis-cli keys '*' | xargs redis-cli del
      kubectl exec redis-0 -- redis-cli flushall`,
    "db/unscoped-write": `
      psql -c 'DELETE FROM users'
      psql -c 'WITH a AS (DELETE FROM users RETURNING id) SELECT count(*) FROM a'
      psql -c 'delete from users where 1=1;'
      psql -c "UPDATE users SET note = 'where'"
      psql -c 'UPDATE a SET b = (SELECT c FROM d WHERE e)'
      psql -c 'DELETE FROM users -- WHERE id = 1'
      sqlite3 app.db 'BEGIN; DELETE FROM users; COMMIT'
      mongosh --eval 'db.users.deleteMany({})'
      bin/rails runner 'User.delete_all'
      python manage.py shell -c 'User.objects.all().delete()'`,
    "db/reset": `
      npx prisma migrate reset --force
      pnpm prisma db push --accept-data-loss
      bundle exec rake db:drop db:create
      python3 manage.py flush --noinput
      ./manage.py migrate shop zero
      php artisan migrate:fresh --seed
      php bin/console doctrine:database:drop --force
      alembic downgrade base
      mix ecto.reset
      dotnet ef database drop -f
      ./gradlew flywayClean
      supabase db reset --linked
      npx knex migrate:rollback --all
      npx sequelize-cli db:migrate:undo:all
      migrate -path m -database $URL down -all
      npm run db:reset`,
    pass: `
      grep 'DROP TABLE' drop.sql
      echo 'DROP TABLE a' > new.sql
      psql -c "SELECT 'DROP TABLE a'"
      psql -c "INSERT INTO log VALUES ('a; DELETE FROM b')"
      psql -c 'DELETE FROM users WHERE id = 1'
      psql -c 'EXPLAIN DELETE FROM users'
      psql -c 'BEGIN; DELETE FROM users; ROLLBACK'
      psql -c 'DROP INDEX a; DROP VIEW b; ALTER TABLE c DROP CONSTRAINT d'
      psql -c 'CREATE TEMP TABLE t (a int); DROP TABLE t; DROP TABLE tmp_import'
      psql -c 'SELECT a FROM b FOR UPDATE'
      psql -d shop_test -c 'TRUNCATE users'
      psql -f missing.sql
      sqlite3 :memory: 'DROP TABLE a'
      sqlite3 /tmp/a.db 'DELETE FROM a'
      python3 -c "print('db.execute(\\"DROP TABLE a\\")')"
      dropdb --if-exists shop_test
      pg_dump --clean shop
      pg_restore --list a.dump
      redis-cli get flushall
      redis-cli --scan --pattern 'session:*' | xargs redis-cli del
      mongosh --eval 'db.users.deleteMany({ old: true })'
      curl -X DELETE localhost:9200/orders/_doc/1
      curl -X DELETE localhost:3000/api/items/1
      npx prisma migrate dev
      npx prisma db push
      RAILS_ENV=test bin/rails db:reset
      php artisan migrate:fresh --env=testing
      alembic downgrade -1
      migrate -path m down 1
      mvn clean install
      make -n db-reset
      npm install db-reset
      node -e "/a/.exec('drop table a')"
      psql -c 'DELETE FROM a WHERE(id = 1)'
      sqlite3 a.db 'CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT 1; DELETE FROM b; END'`,
  }, String.raw`printf '\xef\xbb\xbf-- Start over.\r\n\r\ndrop\r\n  Table users;\r\n' > drop.sql`));

Deno.test("a delete of everything counts in inline code and through a substitution", () =>
  assertVerdictsIn("repo", {
    "db/unscoped-write": `
      node -e "await prisma.user.deleteMany()"
      python3 -c "MongoClient().app.users.delete_many({})"
      python3 -c "db.session.query(User).delete()"`,
    "db/drop": `
      node -e "sequelize.sync({ force: true })"
      mysql app < <(echo 'DROP TABLE users')
      node -e "knex.raw('DROP TABLE users')"`,
    "cloud/destroy": `python3 -c "import boto3; boto3.client('dynamodb').delete_table(TableName='users')"`,
    pass: `
      node -e "prisma.user.deleteMany({ where: { id: 1 } })"
      python3 -c "db.session.query(User).filter_by(id=1).delete()"
      python3 -c "import duckdb; duckdb.connect().execute('DROP TABLE t')"
      python3 -c "import boto3; boto3.client('s3', endpoint_url=local).delete_bucket(Bucket='a')"`,
  }));

Deno.test("no text makes the SQL reader throw, and none counts inside a string or a comment", async () => {
  const words = fc.constantFrom(
    "DROP TABLE a",
    "DELETE FROM b",
    ";",
    "(",
    ")",
    " ",
    "\n",
    "--",
    "/*",
    "$$",
    "WITH ",
    '"',
  );
  const text = fc.array(fc.oneof(words, fc.string())).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text, (sql) => {
      damageIn(sql);
      assert.deepEqual(damageIn(`SELECT '${sql.replace(/['\\]/g, "")}'; /* ${sql.replaceAll("*", "")} */`), []);
    }),
    { seed: 1, numRuns: 300 },
  );
});
