-- docs/collections.md describes the tables down to `corrections`. Those after it only make look-ups quick.

create table settings (name text primary key, value) without rowid;

create table columns (
    name text primary key,
    kind text not null
);

create table documents (
    number integer primary key autoincrement,
    id text not null unique,
    date text,
    source integer not null,
    digest text not null,
    findings text not null,
    file text,
    is_stale integer not null default 0,
    text text not null,
    layers text not null
);
create index documents_by_digest on documents (digest);
create index documents_by_file on documents (file) where file is not null;
create index stale_documents on documents (number) where is_stale;

create table events (
    id integer primary key autoincrement,
    is_edited integer not null default 0,
    day text,
    salience real,
    type text,
    summary text,
    documents text,
    sources integer,
    when_start text,
    when_end text,
    place text,
    country text,
    latitude real,
    longitude real,
    place_precision text,
    score real,
    roles text,
    disputed text,
    corrected text
);

create table merged_events (
    id integer primary key,
    event integer not null references events on delete cascade
);
create index merged_by_event on merged_events (event);

create table reports (
    id integer primary key autoincrement,
    document integer not null references documents on delete cascade,
    event integer not null references events,
    type text not null,
    score real not null,
    salience real not null
);
create index reports_by_document on reports (document);
create index reports_by_event on reports (event);

create table mentions (
    report integer not null references reports on delete cascade,
    id text not null,
    start integer not null,
    "end" integer not null,
    words text not null,
    score real not null,
    sentence_start integer not null,
    sentence text not null
);
create index mentions_by_report on mentions (report);

create table claims (
    report integer not null references reports on delete cascade,
    "column" text not null,
    kind text not null,
    value text not null,
    start integer not null,
    "end" integer not null,
    words text not null,
    score real not null,
    name text,
    entity_type text
);
create index claims_by_report on claims (report);

create table report_links (
    source integer not null references reports on delete cascade,
    target integer not null references reports on delete cascade,
    type text not null,
    score real not null,
    primary key (source, target, type)
) without rowid;
create index report_links_by_target on report_links (target);

create view links as
    select first.event as source, second.event as target, link.type, max(link.score) as score,
        count(distinct documents.source) as sources
    from report_links as link
    join reports as first on first.id = link.source
    join reports as second on second.id = link.target
    join documents on documents.number = first.document
    where first.event != second.event
    group by 1, 2, 3;

create table entities (
    id integer primary key,
    key text not null unique,
    name text not null,
    type text,
    events integer not null
);
create index entities_by_events on entities (events desc, key);

create table participants (
    event integer not null,
    entity integer not null references entities,
    role text not null,
    primary key (event, entity, role)
) without rowid;
create index participants_by_entity on participants (entity);

create table corrections (
    event integer not null references events on delete cascade,
    "column" text not null,
    value text not null,
    unique (event, "column")
);

create table fingerprints (hash integer, document integer, primary key (hash, document)) without rowid;

create table profiles (document integer primary key references documents, profile blob, keys blob, terms blob);
create table profile_keys (key integer, document integer, primary key (key, document)) without rowid;
create table profile_terms (term integer primary key, documents integer not null);

create table tallies (month text, type text, events integer not null, primary key (month, type)) without rowid;
create index tallies_by_type on tallies (type, month, events);

create table indexed (
    event integer primary key, month text, type text,
    by_sources integer, by_date integer, by_score integer, words text, names text, places text, facets text
);
create virtual table by_sources using fts5 (
    words, names, places, facets, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
);
create virtual table by_date using fts5 (
    words, names, places, facets, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
);
create virtual table by_score using fts5 (
    words, names, places, facets, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
);
create virtual table entity_names using fts5 (key, content = '', columnsize = 0);
