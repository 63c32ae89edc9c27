-- A server for claudetto's community baselines, on Supabase or any PostgREST with the roles that Supabase has.
-- Anonymous users can add records and read baselines, and nothing else.

create table public.velocity_records (
  id bigint generated always as identity primary key,
  contributed_at timestamptz not null default now(),
  task_type text not null
    check (task_type in ('bugfix', 'test', 'debug', 'refactor', 'docs', 'config', 'review', 'feature', 'other')),
  duration_seconds integer not null check (duration_seconds between 1 and 86399),
  tool_calls integer not null check (tool_calls >= 0),
  files_read integer not null check (files_read >= 0),
  files_edited integer not null check (files_edited >= 0),
  files_created integer not null check (files_created >= 0),
  errors integer not null check (errors >= 0),
  model text check (model ~ '^claude-[a-z0-9-]{1,40}$'),
  project_hash text not null check (project_hash ~ '^[0-9a-f]{64}$'),
  project_file_count integer check (project_file_count >= 0),
  project_loc_bucket text check (project_loc_bucket in ('tiny', 'small', 'medium', 'large', 'huge')),
  plugin_version text not null check (length(plugin_version) <= 40),
  contributor_hash text not null check (contributor_hash ~ '^[0-9a-f]{64}$'),
  dedup_key text not null unique check (dedup_key ~ '^[0-9a-f]{32}$'),
  source_turn_count integer not null check (source_turn_count >= 1),
  record_unit text not null check (record_unit = 'work_item')
);

create index velocity_records_by_contributor on public.velocity_records (contributor_hash, contributed_at);

create table public.baselines_cache (
  task_type text not null,
  project_loc_bucket text,
  model text,
  sample_count integer not null,
  median_seconds integer not null,
  p10_seconds integer not null,
  p25_seconds integer not null,
  p75_seconds integer not null,
  p90_seconds integer not null,
  avg_tool_calls real not null,
  avg_files_edited real not null,
  volatility text not null,
  computed_at timestamptz not null default now()
);

alter table public.velocity_records enable row level security;
alter table public.baselines_cache enable row level security;
revoke all on public.velocity_records, public.baselines_cache from public, anon, authenticated;
grant insert on public.velocity_records to anon;
grant select on public.baselines_cache to anon;
create policy "anyone adds records" on public.velocity_records for insert to anon with check (true);
create policy "anyone reads baselines" on public.baselines_cache for select to anon using (true);

-- Stamps each record, so that none can be dated back, and caps a contributor at 500 a day.
create function public.admit_record() returns trigger language plpgsql security definer set search_path = '' as $$
begin
  perform pg_advisory_xact_lock(hashtext(new.contributor_hash));
  new.contributed_at := now();
  if (
    select count(*) from public.velocity_records
    where contributor_hash = new.contributor_hash and contributed_at > now() - interval '1 day'
  ) >= 500 then
    -- PostgREST answers this code with the status 429.
    raise exception 'A contributor may send 500 records a day' using errcode = 'PT429';
  end if;
  return new;
end $$;

create trigger admit_record before insert on public.velocity_records for each row execute function public.admit_record();

-- Run it on a schedule. With pg_cron: select cron.schedule('0 */6 * * *', 'select public.refresh_baselines()');
create function public.refresh_baselines() returns void language plpgsql security definer set search_path = '' as $$
begin
  delete from public.baselines_cache where true;
  insert into public.baselines_cache
  select
    task_type, project_loc_bucket, model, sample_count, p[3], p[1], p[2], p[4], p[5], avg_tool_calls, avg_files_edited,
    case when p[4] - p[2] < 0.5 * p[3] then 'low' when p[4] - p[2] < 1.5 * p[3] then 'medium' else 'high' end
  from (
    select
      task_type, project_loc_bucket, model, count(*) as sample_count,
      percentile_cont(array[0.1, 0.25, 0.5, 0.75, 0.9]) within group (order by duration_seconds) as p,
      round(avg(tool_calls), 1) as avg_tool_calls, round(avg(files_edited), 1) as avg_files_edited
    from public.velocity_records
    where contributed_at > now() - interval '90 days'
    group by task_type, cube (project_loc_bucket, model)
    -- In a baseline a null means "any", so records that lack a size or a model form no group of their own.
    having count(*) >= case when grouping(project_loc_bucket, model) = 3 then 10 else 5 end
      and (grouping(project_loc_bucket) = 1 or project_loc_bucket is not null)
      and (grouping(model) = 1 or model is not null)
  ) as groups;
end $$;

revoke execute on function public.refresh_baselines(), public.admit_record() from public, anon, authenticated;
grant execute on function public.refresh_baselines() to service_role;
