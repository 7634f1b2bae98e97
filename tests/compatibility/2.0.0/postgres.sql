--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: layoutenv; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA layoutenv;


--
-- Name: append(integer, bigint, integer, boolean, bigint[], integer[], bytea[], bytea[], bigint[], text[], bigint[], text[], text[], text[], double precision[], text[], boolean[], double precision[], double precision[], double precision[], double precision[], double precision[], double precision[], text[], text[], text[], bigint[], double precision[], text[], integer[], text[], integer[], double precision[], bigint[], bigint[], bytea[], bytea[], bigint[], integer[], integer[], double precision[], double precision[], double precision[], double precision[], double precision[], double precision[], double precision[], double precision[], double precision[], integer[], text[], text[], text); Type: PROCEDURE; Schema: layoutenv; Owner: -
--

CREATE PROCEDURE layoutenv.append(IN known_version integer, IN known_oid bigint, IN into_shard integer, IN local_only boolean, IN seen_episode bigint[], IN seen_step integer[], IN m_hash bytea[], IN m_bytes bytea[], IN e_key bigint[], IN e_id text[], IN e_created_at bigint[], IN e_run text[], IN e_agent text[], IN e_task text[], IN e_threshold double precision[], IN e_rules text[], IN e_terminal_bonus boolean[], IN e_overlap double precision[], IN e_boundary double precision[], IN e_occlusion double precision[], IN e_alignment double precision[], IN e_spacing double precision[], IN e_plausibility double precision[], IN e_mode text[], IN e_dataset text[], IN e_split text[], IN e_seed bigint[], IN e_noise double precision[], IN e_noise_kind text[], IN e_max_steps integer[], IN e_parent text[], IN e_fork_step integer[], IN e_initial_quality double precision[], IN e_request_hash bigint[], IN e_checksum bigint[], IN e_media bytea[], IN e_setup bytea[], IN s_episode bigint[], IN s_step integer[], IN s_action integer[], IN s_reward double precision[], IN s_raw_reward double precision[], IN s_quality double precision[], IN s_overlap double precision[], IN s_boundary double precision[], IN s_occlusion double precision[], IN s_alignment double precision[], IN s_spacing double precision[], IN s_plausibility double precision[], IN s_ending integer[], IN s_action_json text[], IN s_note text[], INOUT verdict text DEFAULT NULL::text)
    LANGUAGE plpgsql
    AS $$
DECLARE
  added integer := cardinality(e_key);
  taken bigint;
  written bigint := 0;
BEGIN
  IF NOT EXISTS (SELECT FROM store WHERE version = known_version AND tableoid = known_oid) THEN
    verdict := 'outdated';
    RETURN;
  END IF;
  IF cardinality(seen_episode) > 0 THEN
    PERFORM FROM unnest(seen_episode, seen_step) AS seen (episode, step),
      LATERAL (SELECT FROM steps WHERE episode = seen.episode AND step = seen.step + 1 LIMIT 1) AS s;
    IF FOUND THEN
      verdict := 'behind';
      RETURN;
    END IF;
  END IF;
  IF local_only THEN
    SET LOCAL synchronous_commit = local;
  END IF;

  PERFORM pg_advisory_xact_lock_shared(x'4C456E76'::integer, 3);
  IF cardinality(m_hash) > 0 THEN
    WITH new AS (INSERT INTO media SELECT unnest(m_hash), unnest(m_bytes) ON CONFLICT DO NOTHING
                 RETURNING octet_length(bytes) AS size)
    SELECT coalesce(sum(size), 0) INTO written FROM new;
  END IF;
  IF written + added + cardinality(s_episode) > 0 THEN
    -- The row stays locked until the commit, so no position appears after a higher one.
    UPDATE shards SET last_position = last_position + added, written_bytes = written_bytes + written
        + (SELECT coalesce(sum(episode_bytes(setup)), 0) FROM unnest(e_setup) AS setup)
        + (SELECT coalesce(sum(step_bytes(sent, note)), 0)
           FROM unnest(s_action_json, s_note) AS s (sent, note))
      WHERE shard = into_shard RETURNING last_position - added INTO STRICT taken;
  END IF;
  IF added > 0 THEN
    INSERT INTO episodes
      SELECT unnest(e_key), taken + generate_series(1, added), into_shard, unnest(e_id),
             unnest(e_created_at), unnest(e_run), unnest(e_agent), unnest(e_task),
             unnest(e_threshold), unnest(e_rules), unnest(e_terminal_bonus), unnest(e_overlap),
             unnest(e_boundary), unnest(e_occlusion), unnest(e_alignment), unnest(e_spacing),
             unnest(e_plausibility), unnest(e_mode), unnest(e_dataset), unnest(e_split),
             unnest(e_seed), unnest(e_noise), unnest(e_noise_kind), unnest(e_max_steps),
             unnest(e_parent), unnest(e_fork_step), unnest(e_initial_quality),
             unnest(e_request_hash), unnest(e_checksum), unnest(e_media), unnest(e_setup);
    INSERT INTO media_uses
      SELECT hash, key FROM unnest(e_key, e_media) AS e (key, media), hashes(media) AS hash
      WHERE media <> '';
  END IF;
  IF cardinality(s_episode) > 0 THEN
    INSERT INTO steps
      SELECT unnest(s_episode), unnest(s_step), unnest(s_action), unnest(s_reward),
             unnest(s_raw_reward), unnest(s_quality), unnest(s_overlap), unnest(s_boundary),
             unnest(s_occlusion), unnest(s_alignment), unnest(s_spacing), unnest(s_plausibility),
             unnest(s_ending), unnest(s_action_json), unnest(s_note),
             unnest(ARRAY(SELECT CASE WHEN ending <> 0 THEN now() END
                          FROM unnest(s_ending) AS ending));
  END IF;
  -- This comes last, since the inserts wait for whoever is deleting the same steps.
  IF (SELECT deleted_bytes FROM store) > 0 THEN
    IF EXISTS (SELECT FROM unnest(s_episode || seen_episode) AS wanted
               WHERE (SELECT key FROM episodes WHERE key = wanted) IS NULL)
       OR EXISTS (SELECT FROM unnest(e_media) AS named, hashes(named) AS wanted
                  WHERE (SELECT hash FROM media WHERE hash = wanted) IS NULL) THEN
      ROLLBACK;
      verdict := 'behind';
      RETURN;
    END IF;
  END IF;
  COMMIT;
  verdict := 'committed';
END
$$;


--
-- Name: delete_episode(bigint); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.delete_episode(wanted bigint) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  freed bigint;
  named bytea;
  file bytea;
  size bigint;
BEGIN
  DELETE FROM episodes WHERE key = wanted RETURNING episode_bytes(setup), media INTO freed, named;
  WITH gone AS (DELETE FROM steps WHERE episode = wanted RETURNING action_json, note)
  SELECT coalesce(freed, 0) + coalesce(sum(step_bytes(action_json, note)), 0) INTO freed FROM gone;
  FOR file IN SELECT hashes(named) WHERE named <> '' LOOP
    DELETE FROM media_uses WHERE (hash, episode) = (file, wanted);
    CONTINUE WHEN EXISTS (SELECT FROM media_uses WHERE hash = file);
    PERFORM pg_advisory_xact_lock(x'4C456E76'::integer, 3);
    DELETE FROM media WHERE hash = file AND NOT EXISTS (SELECT FROM media_uses WHERE hash = file)
      RETURNING octet_length(bytes) INTO size;
    freed := freed + coalesce(size, 0);
  END LOOP;
  RETURN freed;
END
$$;


--
-- Name: episode_bytes(bytea); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.episode_bytes(setup bytea) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $_$SELECT 500::bigint + octet_length($1)$_$;


--
-- Name: fill_reserve(); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.fill_reserve() RETURNS void
    LANGUAGE sql
    AS $$
  INSERT INTO reserve SELECT 0 FROM generate_series(1, 3000) WHERE NOT EXISTS (SELECT FROM reserve)
$$;


--
-- Name: hashes(bytea); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.hashes(media bytea) RETURNS SETOF bytea
    LANGUAGE sql IMMUTABLE
    AS $_$SELECT DISTINCT substring($1 FROM start FOR 16) FROM generate_series(1, length($1), 16) AS start$_$;


--
-- Name: prune(text[], bigint[], integer[]); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.prune(ids text[], creations bigint[], taken integer[]) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
  freed bigint;
BEGIN
  PERFORM pg_advisory_xact_lock(x'4C456E76'::integer, 4);
  PERFORM pg_advisory_xact_lock(x'4C456E76'::integer, 3);
  SELECT coalesce(sum(delete_episode(o.key)), 0) INTO freed
    FROM unnest(ids, creations, taken) AS seen (id, created_at, steps),
         LATERAL (SELECT * FROM outcomes WHERE episode_id = seen.id LIMIT 1) AS o
    WHERE (o.created_at, o.steps) = (seen.created_at, seen.steps);
  UPDATE store SET deleted_bytes = deleted_bytes + freed;
  RETURN freed;
END
$$;


--
-- Name: retain(bigint, bigint); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.retain(most_bytes bigint, most_milliseconds bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
  excess bigint;
  freed bigint := 0;
  handled integer := 0;
  oldest record;
BEGIN
  IF NOT pg_try_advisory_xact_lock(x'4C456E76'::integer, 4) THEN
    RETURN false;
  END IF;
  excess := (SELECT sum(written_bytes) FROM shards) - (SELECT deleted_bytes FROM store) - most_bytes;
  FOR oldest IN
    SELECT episode, ended_at FROM steps WHERE ended_at < now() - interval '1 second'
    ORDER BY ended_at LIMIT 256
  LOOP
    EXIT WHEN (freed < excess
               OR extract(epoch FROM now() - oldest.ended_at) * 1000 > most_milliseconds) IS NOT TRUE;
    freed := freed + delete_episode(oldest.episode);
    handled := handled + 1;
  END LOOP;
  UPDATE store SET deleted_bytes = deleted_bytes + freed WHERE freed > 0;
  RETURN handled = 256;
END
$$;


--
-- Name: step_bytes(text, text); Type: FUNCTION; Schema: layoutenv; Owner: -
--

CREATE FUNCTION layoutenv.step_bytes(action_json text, note text) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $_$SELECT 170::bigint + coalesce(octet_length($1), 0) + coalesce(octet_length($2), 0)$_$;


--
-- Name: edits; Type: VIEW; Schema: layoutenv; Owner: -
--

CREATE VIEW layoutenv.edits AS
 SELECT (m.column1 + s.column1) AS kind,
    m.column2 AS action,
    m.column3 AS param,
    s.column2 AS magnitude
   FROM ( VALUES (0,'MOVE'::text,'UP'::text), (3,'MOVE'::text,'DOWN'::text), (6,'MOVE'::text,'LEFT'::text), (9,'MOVE'::text,'RIGHT'::text), (12,'RESIZE'::text,'WIDER'::text), (15,'RESIZE'::text,'NARROWER'::text), (18,'RESIZE'::text,'TALLER'::text), (21,'RESIZE'::text,'SHORTER'::text)) m,
    ( VALUES (0,'SMALL'::text), (1,'MEDIUM'::text), (2,'LARGE'::text)) s
UNION ALL
 SELECT plain.column1 AS kind,
    plain.column2 AS action,
    plain.column3 AS param,
    'MEDIUM'::text AS magnitude
   FROM ( VALUES (24,'ALIGN'::text,'LEFT'::text), (25,'ALIGN'::text,'CENTER_X'::text), (26,'ALIGN'::text,'RIGHT'::text), (27,'ALIGN'::text,'TOP'::text), (28,'ALIGN'::text,'CENTER_Y'::text), (29,'ALIGN'::text,'BOTTOM'::text), (30,'SNAP'::text,'GRID'::text), ('-1'::integer,'NO_OP'::text,'NONE'::text)) plain;


--
-- Name: episode_keys; Type: SEQUENCE; Schema: layoutenv; Owner: -
--

CREATE SEQUENCE layoutenv.episode_keys
    START WITH 1
    INCREMENT BY 16384
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: episodes; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.episodes (
    key bigint NOT NULL,
    "position" bigint NOT NULL,
    shard integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    run text,
    agent text,
    task text NOT NULL,
    threshold double precision NOT NULL,
    rules text NOT NULL,
    terminal_bonus boolean NOT NULL,
    overlap double precision NOT NULL,
    boundary double precision NOT NULL,
    occlusion double precision NOT NULL,
    alignment double precision NOT NULL,
    spacing double precision NOT NULL,
    plausibility double precision NOT NULL,
    mode text NOT NULL,
    dataset text,
    split text,
    seed bigint NOT NULL,
    noise double precision NOT NULL,
    noise_kind text NOT NULL,
    max_steps integer NOT NULL,
    parent text,
    fork_step integer NOT NULL,
    initial_quality double precision NOT NULL,
    request_hash bigint NOT NULL,
    checksum bigint NOT NULL,
    media bytea NOT NULL,
    setup bytea NOT NULL
)
WITH (toast_tuple_target='8160', autovacuum_vacuum_scale_factor='0.05');


--
-- Name: media; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.media (
    hash bytea NOT NULL,
    bytes bytea NOT NULL
);


--
-- Name: media_uses; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.media_uses (
    hash bytea NOT NULL,
    episode bigint NOT NULL
);


--
-- Name: steps; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.steps (
    episode bigint NOT NULL,
    step integer NOT NULL,
    action integer,
    reward double precision NOT NULL,
    raw_reward double precision NOT NULL,
    quality double precision NOT NULL,
    overlap double precision NOT NULL,
    boundary double precision NOT NULL,
    occlusion double precision NOT NULL,
    alignment double precision NOT NULL,
    spacing double precision NOT NULL,
    plausibility double precision NOT NULL,
    ending integer NOT NULL,
    action_json text,
    note text,
    ended_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0.05');


--
-- Name: outcomes; Type: VIEW; Schema: layoutenv; Owner: -
--

CREATE VIEW layoutenv.outcomes AS
 SELECT standing.key,
    standing.shard,
    standing."position",
    standing.episode_id,
    standing.created_at,
    standing.run,
    standing.agent,
    standing.task,
    standing.rules,
    standing.mode,
    standing.dataset,
    standing.split,
    standing.seed,
    standing.parent,
    standing.threshold,
    standing.initial_quality,
    standing.steps,
    standing.ending,
    standing.final_quality,
    (standing.final_quality - standing.initial_quality) AS q_delta,
        CASE
            WHEN (standing.ending = 0) THEN 'playing'::text
            WHEN ((standing.final_quality - standing.initial_quality) >= standing.threshold) THEN 'success'::text
            ELSE 'failure'::text
        END AS outcome,
    to_timestamp((((standing.created_at)::numeric / 1000.0))::double precision) AS began
   FROM ( SELECT e.key,
            e.shard,
            e."position",
            e.id AS episode_id,
            e.created_at,
            e.run,
            e.agent,
            e.task,
            e.rules,
            e.mode,
            e.dataset,
            e.split,
            e.seed,
            e.parent,
            e.threshold,
            e.initial_quality,
            COALESCE(s.step, 0) AS steps,
            COALESCE(s.ending, 0) AS ending,
            COALESCE(s.quality, e.initial_quality) AS final_quality
           FROM (layoutenv.episodes e
             LEFT JOIN LATERAL ( SELECT steps.step,
                    steps.ending,
                    steps.quality
                   FROM layoutenv.steps
                  WHERE (steps.episode = e.key)
                  ORDER BY steps.step DESC
                 LIMIT 1) s ON (true))) standing;


--
-- Name: reserve; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.reserve (
    filler bigint
)
WITH (fillfactor='10');


--
-- Name: shards; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.shards (
    shard integer NOT NULL,
    last_position bigint DEFAULT 0 NOT NULL,
    written_bytes bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='10');


--
-- Name: store; Type: TABLE; Schema: layoutenv; Owner: -
--

CREATE TABLE layoutenv.store (
    id text NOT NULL,
    shards integer NOT NULL,
    version integer NOT NULL,
    deleted_bytes bigint DEFAULT 0 NOT NULL
);


--
-- Name: trajectories; Type: VIEW; Schema: layoutenv; Owner: -
--

CREATE VIEW layoutenv.trajectories AS
 SELECT e.id AS episode_id,
    e.run,
    e.agent,
    e.task,
    s.step,
    (s.step <= e.fork_step) AS copied,
    COALESCE(d.action, (j.sent ->> 'action'::text)) AS action,
    COALESCE((((s.action - 1) / 31))::bigint, ((j.sent ->> 'element_id'::text))::bigint) AS element_id,
    COALESCE(d.param, (j.sent ->> 'param'::text)) AS param,
    COALESCE(d.magnitude, (j.sent ->> 'magnitude'::text)) AS magnitude,
    s.reward,
    s.raw_reward,
    (s.ending = 1) AS terminated,
    (s.ending = 2) AS truncated,
    s.quality AS quality_score,
    (s.quality - COALESCE(( SELECT steps.quality
           FROM layoutenv.steps
          WHERE ((steps.episode = e.key) AND (steps.step = (s.step - 1)))), e.initial_quality)) AS q_change,
    s.overlap,
    s.boundary,
    s.occlusion,
    s.alignment,
    s.spacing,
    s.plausibility,
    s.note
   FROM (((layoutenv.steps s
     JOIN layoutenv.episodes e ON ((e.key = s.episode)))
     LEFT JOIN layoutenv.edits d ON ((d.kind = ((s.action - 1) % 31))))
     CROSS JOIN LATERAL ( SELECT (replace(replace(s.action_json, '\\'::text, '\u005c'::text), '\u0000'::text, '\u001a'::text))::json AS sent) j);


--
-- Data for Name: episodes; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.episodes (key, "position", shard, id, created_at, run, agent, task, threshold, rules, terminal_bonus, overlap, boundary, occlusion, alignment, spacing, plausibility, mode, dataset, split, seed, noise, noise_kind, max_steps, parent, fork_step, initial_quality, request_hash, checksum, media, setup) FROM stdin;
1	1	0	classic-easy	1798716169980	released	greedy	easy	0.1	classic-v1	t	2	3	1	1	0.5	1	llm	builtin-v1	train	3	0.05	uniform	50	\N	0	0.5439	1308644773304626729	2916911352470419896	\\x	\\x9eb86275696c74696e2d76312f747261696e2f6576656e742f3303050000d924763120313120342030203120302035343020383331203436372034303020333220313532949901ae4652414d450a5448452043495459cb3fd672173cf2121bcb3fc0d910dde22a3dcb3fe4988f6bbde35ecb3fcbcc4558f11edacb3fbd42cfbbf0565f00af3330316637663465633030303030309909a632340a534550cb3fbdfbdb2b9ae95dcb3fed011032c685b5cb3fc3362ec1c20a60cb3fbf45cca8b1ed8ecb3fb0759422e4621500af333031666362383333303030303030990ab134312053746174696f6e20537175617265cb3feb67fa2997ecd9cb3febef3224cd0b01cb3fcdc62c860faa86cb3f9b382279a48eb2cb3f942994cbe230d000af3032316637663465633030303030309908b170686f746f2e6578616d706c652e636f6dcb3fe84763afefb5facb3fec863a2a8a2419cb3fd0a2604f309bd214150019dc0010cb3fd8f1825e683eaecb3fc40b6a062fbec0090acb3fc24cfd4635bbd1cb3fec82515f0715530e0fcb3fea1ac0f5e8dd07cb3fecb300707d96731314cb3fe9aaee72deab64cb3fee09cd9faba1f11814c0c400c40090c3c0
16385	1	1	classic-medium	1798716169999	released	greedy	medium	0.2	classic-v1	t	2	3	1	1	0.5	1	llm	builtin-v1	val	3	0.1	uniform	100	\N	0	-0.1427	-6912160429110058856	-4041596442472301463	\\x	\\x9eb66275696c74696e2d76312f76616c2f6576656e742f3303060000d924763120382034203020313520302035343020313133302034363820343336203020343539959907b1484152424f5552205341494c20434c5542cb3fc4ac37911f858e00cb3fd629c95d90de2bcb3f9522364f34632fcb3f9041b39f635ffc00af3730303132333032623030303030309901ae534554205341494c0a544f444159cb3fd3266496e8b83ccb3fc963fde496f860cb3fe23566ea9d5288cb3fc41d3920ef4654cb3fb52c3c22ab06aa00af3330306138326634353030303030309902b1416c6c2068616e64730a77656c636f6d65cb3fd19897b9af96e6cb3fd08fa22c6bdf2acb3fd0474b1c7f558ecb3fb47c13c7f0fcd9cb3fa06343065a63e100af3130303132333032623030303030309909a632360a4d4152cb3fba18aa76033da2cb3fe9c3e936c5c177cb3fcf51213223e0e5cb3fc01760e725d1ddcb3fb0f0301bbc055500af333030313233303262303030303030990ab13531205269766572736964652057616c6bcb3feae4cdf5c59bc0cb3fecb2a584aa296acb3fd0597695879e09cb3f9805238a458ab3cb3f91caeaeb2a07ed00af303230313233303262303030303030dc0014cb3fcea9e416f837dacb3fa868c9b4f5a2960809cb3fd675744750ff5fcb3fc56e07469b75510d0ecb3fc8c765d5e6af3ecb3fd39edb5b2e0cf31213cb3fc828ab52794a22cb3feccb102108bd271718cb3fe9c99bac444211cb3fee6de7afc461391c1dc0c400c40090c3c0
16386	2	1	classic-hard	1798716170004	released	greedy	hard	0.32	classic-v1	t	2	3	1	1	0.5	1	vlm	builtin-v1	test	3	0.15	uniform	200	\N	0	0.1316	3380900587198901046	-7738245113696155345	\\x	\\x9eb66275696c74696e2d76312f746573742f73616c652f3303030000d92476312030203520302031332030203430382035363220333138203234352032372036313098990cae2832303229203535352d30313538cb3faeeb8f6d49afbacb3f99a28c9fb04ed4cb3fc83a83848a6cc9cb3fa189c15864334bcb3f99fb7d409471ea00af3030316661656564643030303030309908b2636f666665652e6578616d706c652e636f6dcb3fe6f767c3e6f02ecb3fc2bc4ef9d80bfbcb3fcf3619fab251cd0a0b00159901af424554544552204d4f524e494e4753cb3fe1e70cfd1eab7ecb3fc2b05e8d4371fecb3fe6b1b05339d796cb3fbca1c95b3d0c52cb3fc044a6c54b69e900af343031666165656464303030303030990500cb3fe5b80757745d39cb3fe2f0c1b981e874cb3fcbb6793a51924f160000af303032303030303030663261363561990ea73330250a4f4646cb3feb8b730e8343fdcb3fe4e298d83f0e46cb3fb76ad4847ab01ccb3fbcd240a30d2786cb3fb060305ca490a300af343133333832323161303030303030990500cb3fcef423ee9f2d79cb3fe89f5e8cc69e1ecb3fcbd4eba48026d2cb3fb33333333333330000af3030313030303030306632613635619904a9547279206120637570cb3fc6f8280528d9ebcb3fec89b15b122e76cb3fc23b520ae68d39cb3fa4143885cd6b09cb3fa0102d37d788d400af3131313338323231613030303030309907af4541524c5920424952442043414645cb3fccf709965b1581cb3fea4c7af43e6074cb3fcf25054934040fcb3f9f1d5c94e01babcb3f97ef3386363caa00af373031666165656464303030303030dc0020cb3fc6b766a417775fcb3fb996ba19bd8ec8090acb3fe972b3883525882b0e0acb3fdbfec2c422f813cb3fcbde0a1989fb591112cb3fe9e2a7a0413d77cb3fe77b7c18e661fc16162f30191acb3fc8849ab4125465cb3fe9bf180cfd61131e1fcb3fc8849ab4125464322223cb3fca2ca7866c4302cb3fecdd015537ef532728a967656e657261746564c400c40090c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16387	3	1	classic-own	1798716170040	released	greedy	custom	0.1	classic-v1	t	2	3	1	1	0.5	1	vlm	\N	\N	3	0.05	uniform	500	\N	0	-0.3	-1574666894206769740	3216327971787509929	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
2	2	0	classic-no-map	1798716170054	released	greedy	custom	0.1	classic-v1	t	2	3	1	1	0.5	1	vlm	\N	\N	3	0	uniform	500	\N	0	0.5706	-8024676378769295754	8090920256612321330	\\xda8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fddc28f5c28f5c3cb3fdb333333333333cb3fe570a3d70a3d710a00000099a7537469636b657200cb3fea666666666666cb3fe2666666666666cb3fdccccccccccccecb3fcffffffffffffe00000090c0c400c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
3	3	0	classic-imported	1798716170065	released	greedy	medium	0.2	classic-v1	t	2	3	1	1	0.5	1	llm	imported	train	3	0.1	uniform	100	\N	0	0.3406	8277059738497416807	605154179634750916	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd49ac356ad4073cb3fb99d01c530145bcb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fd64a89e9315276cb3fd52e2e8230f4bb0bcb3fb99999999999980000009b0500cb3fe29a72675e1fa4cb3fe67863689ee91bcb3fd9999999999999cb3fb99999999999a0000000c2a36275799b10a3427579cb3fda71d4f4442a58cb3fe4f8d915bd0450cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3fec4e657cb48ce3cb3fb88c550d94a7f00f0c000000c3dc001412cb3fc33333333333340b0c12cb3fd33333333333330b0f01cb3fe80000000000001213011c1617cb3feb3333333333341a0f0cc0c400c40090c3c0b0383334336462393030666632663232649c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
4	4	0	classic-layers	1798716170072	released	greedy	custom	0.1	classic-v1	t	2	3	1	1	0.5	1	vlm	imported	val	3	0	uniform	500	\N	0	0.7275	-1456429900075553135	3618196133936174525	\\xf141355605ce524f089cbeb9b2a3aed1f343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9fa8706f737465722d30cb4079000000000000cb4082c00000000000d93d696d706f727465643a3a696d706f727465642e6d656469612f64613866353262383337616530323466323163396666633639313962663466662e706e67d93d696d706f727465643a3a696d706f727465642e6d656469612f66333433646638303430383961643065363665633735373838336466376632342e6e70790093990100cb3fd3333333333333cb3fb5c28f5c28f5c2cb3fd999999999999acb3fb1eb851eb851eb000000990600cb3fd6666666666666cb3fc7ae147ae147ae01cb3fb1eb851eb851ea00d93d696d706f727465643a3a696d706f727465642e6d656469612f66313431333535363035636535323466303839636265623962326133616564312e706e6700990300cb3fd9999999999999cb3fd23d70a3d70a3ecb3fe3333333333333cb3fb1eb851eb851ec0000009c090a0b0c0d0e010f10111213a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff93c400c410f141355605ce524f089cbeb9b2a3aed1c400c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572b038333433646239303066663266323264
16388	4	1	standard-v1-easy	1798716170079	released	greedy	easy	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	llm	builtin-v1	train	3	0.05	uniform	50	\N	0	2.8564604187011717	-3417304293993883735	3782917659583136045	\\x	\\x9eb86275696c74696e2d76312f747261696e2f6576656e742f3303050000d924763120313120342030203120302035343020383331203436372034303020333220313532949901ae4652414d450a5448452043495459cb3fd672173cf2121bcb3fc0d910dde22a3dcb3fe4988f6bbde35ecb3fcbcc4558f11edacb3fbd42cfbbf0565f00af3330316637663465633030303030309909a632340a534550cb3fbdfbdb2b9ae95dcb3fed011032c685b5cb3fc3362ec1c20a60cb3fbf45cca8b1ed8ecb3fb0759422e4621500af333031666362383333303030303030990ab134312053746174696f6e20537175617265cb3feb67fa2997ecd9cb3febef3224cd0b01cb3fcdc62c860faa86cb3f9b382279a48eb2cb3f942994cbe230d000af3032316637663465633030303030309908b170686f746f2e6578616d706c652e636f6dcb3fe84763afefb5facb3fec863a2a8a2419cb3fd0a2604f309bd214150019dc0010cb3fd8f1825e683eaecb3fc40b6a062fbec0090acb3fc24cfd4635bbd1cb3fec82515f0715530e0fcb3fea1ac0f5e8dd07cb3fecb300707d96731314cb3fe9aaee72deab64cb3fee09cd9faba1f11814c0c400c40090c3c0
16389	5	1	standard-v1-medium	1798716170089	released	greedy	medium	0.2	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	llm	builtin-v1	val	3	0.1	uniform	100	\N	0	2.6651362915039063	3340859813298211389	-6509965763810493910	\\x	\\x9eb66275696c74696e2d76312f76616c2f6576656e742f3303060000d924763120382034203020313520302035343020313133302034363820343336203020343539959907b1484152424f5552205341494c20434c5542cb3fc4ac37911f858e00cb3fd629c95d90de2bcb3f9522364f34632fcb3f9041b39f635ffc00af3730303132333032623030303030309901ae534554205341494c0a544f444159cb3fd3266496e8b83ccb3fc963fde496f860cb3fe23566ea9d5288cb3fc41d3920ef4654cb3fb52c3c22ab06aa00af3330306138326634353030303030309902b1416c6c2068616e64730a77656c636f6d65cb3fd19897b9af96e6cb3fd08fa22c6bdf2acb3fd0474b1c7f558ecb3fb47c13c7f0fcd9cb3fa06343065a63e100af3130303132333032623030303030309909a632360a4d4152cb3fba18aa76033da2cb3fe9c3e936c5c177cb3fcf51213223e0e5cb3fc01760e725d1ddcb3fb0f0301bbc055500af333030313233303262303030303030990ab13531205269766572736964652057616c6bcb3feae4cdf5c59bc0cb3fecb2a584aa296acb3fd0597695879e09cb3f9805238a458ab3cb3f91caeaeb2a07ed00af303230313233303262303030303030dc0014cb3fcea9e416f837dacb3fa868c9b4f5a2960809cb3fd675744750ff5fcb3fc56e07469b75510d0ecb3fc8c765d5e6af3ecb3fd39edb5b2e0cf31213cb3fc828ab52794a22cb3feccb102108bd271718cb3fe9c99bac444211cb3fee6de7afc461391c1dc0c400c40090c3c0
16398	14	1	standard-no-map	1798716170225	released	greedy	custom	0.032833591584847	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0	uniform	500	\N	0	11.967166408415153	7648334098615223228	-4910904393439762316	\\x97f0d9a43c5c406545dfc7662e4f78b5da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fddc28f5c28f5c3cb3fdb333333333333cb3fe570a3d70a3d710a00000099a7537469636b657200cb3fea666666666666cb3fe2666666666666cb3fdccccccccccccecb3fcffffffffffffe00000090a9657374696d61746564c41097f0d9a43c5c406545dfc7662e4f78b5c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
5	5	0	standard-v1-hard	1798716170095	released	greedy	hard	0.32	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	vlm	builtin-v1	test	3	0.15	uniform	200	\N	0	3.008579711914062	-5630428818744611199	-5198774054881721572	\\x	\\x9eb66275696c74696e2d76312f746573742f73616c652f3303030000d92476312030203520302031332030203430382035363220333138203234352032372036313098990cae2832303229203535352d30313538cb3faeeb8f6d49afbacb3f99a28c9fb04ed4cb3fc83a83848a6cc9cb3fa189c15864334bcb3f99fb7d409471ea00af3030316661656564643030303030309908b2636f666665652e6578616d706c652e636f6dcb3fe6f767c3e6f02ecb3fc2bc4ef9d80bfbcb3fcf3619fab251cd0a0b00159901af424554544552204d4f524e494e4753cb3fe1e70cfd1eab7ecb3fc2b05e8d4371fecb3fe6b1b05339d796cb3fbca1c95b3d0c52cb3fc044a6c54b69e900af343031666165656464303030303030990500cb3fe5b80757745d39cb3fe2f0c1b981e874cb3fcbb6793a51924f160000af303032303030303030663261363561990ea73330250a4f4646cb3feb8b730e8343fdcb3fe4e298d83f0e46cb3fb76ad4847ab01ccb3fbcd240a30d2786cb3fb060305ca490a300af343133333832323161303030303030990500cb3fcef423ee9f2d79cb3fe89f5e8cc69e1ecb3fcbd4eba48026d2cb3fb33333333333330000af3030313030303030306632613635619904a9547279206120637570cb3fc6f8280528d9ebcb3fec89b15b122e76cb3fc23b520ae68d39cb3fa4143885cd6b09cb3fa0102d37d788d400af3131313338323231613030303030309907af4541524c5920424952442043414645cb3fccf709965b1581cb3fea4c7af43e6074cb3fcf25054934040fcb3f9f1d5c94e01babcb3f97ef3386363caa00af373031666165656464303030303030dc0020cb3fc6b766a417775fcb3fb996ba19bd8ec8090acb3fe972b3883525882b0e0acb3fdbfec2c422f813cb3fcbde0a1989fb591112cb3fe9e2a7a0413d77cb3fe77b7c18e661fc16162f30191acb3fc8849ab4125465cb3fe9bf180cfd61131e1fcb3fc8849ab4125464322223cb3fca2ca7866c4302cb3fecdd015537ef532728a967656e657261746564c400c40090c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16390	6	1	standard-v1-own	1798716170106	released	greedy	custom	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	vlm	\N	\N	3	0.05	uniform	500	\N	0	1.8959763590494791	5848586235353876982	6061279311008237584	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16391	7	1	standard-v1-no-map	1798716170150	released	greedy	custom	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	vlm	\N	\N	3	0	uniform	500	\N	0	2.006667277018229	5419615300152016771	1028226162753003214	\\x97f0d9a43c5c406545dfc7662e4f78b5da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fddc28f5c28f5c3cb3fdb333333333333cb3fe570a3d70a3d710a00000099a7537469636b657200cb3fea666666666666cb3fe2666666666666cb3fdccccccccccccecb3fcffffffffffffe00000090a9657374696d61746564c41097f0d9a43c5c406545dfc7662e4f78b5c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16392	8	1	standard-v1-imported	1798716170159	released	greedy	medium	0.2	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	llm	imported	train	3	0.1	uniform	100	\N	0	2.8521700439453124	2178708092582137784	4644360376709622961	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd49ac356ad4073cb3fb99d01c530145bcb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fd64a89e9315276cb3fd52e2e8230f4bb0bcb3fb99999999999980000009b0500cb3fe29a72675e1fa4cb3fe67863689ee91bcb3fd9999999999999cb3fb99999999999a0000000c2a36275799b10a3427579cb3fda71d4f4442a58cb3fe4f8d915bd0450cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3fec4e657cb48ce3cb3fb88c550d94a7f00f0c000000c3dc001412cb3fc33333333333340b0c12cb3fd33333333333330b0f01cb3fe80000000000001213011c1617cb3feb3333333333341a0f0cc0c400c40090c3c0b0383334336462393030666632663232649c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
16393	9	1	standard-v1-layers	1798716170164	released	greedy	custom	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	vlm	imported	val	3	0	uniform	500	\N	0	2.648196105957031	-7336303983516823864	4290771025279645399	\\xf141355605ce524f089cbeb9b2a3aed1f343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9fa8706f737465722d30cb4079000000000000cb4082c00000000000d93d696d706f727465643a3a696d706f727465642e6d656469612f64613866353262383337616530323466323163396666633639313962663466662e706e67d93d696d706f727465643a3a696d706f727465642e6d656469612f66333433646638303430383961643065363665633735373838336466376632342e6e70790093990100cb3fd3333333333333cb3fb5c28f5c28f5c2cb3fd999999999999acb3fb1eb851eb851eb000000990600cb3fd6666666666666cb3fc7ae147ae147ae01cb3fb1eb851eb851ea00d93d696d706f727465643a3a696d706f727465642e6d656469612f66313431333535363035636535323466303839636265623962326133616564312e706e6700990300cb3fd9999999999999cb3fd23d70a3d70a3ecb3fe3333333333333cb3fb1eb851eb851ec0000009c090a0b0c0d0e010f10111213a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff93c400c410f141355605ce524f089cbeb9b2a3aed1c400c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572b038333433646239303066663266323264
16394	10	1	standard-easy	1798716170169	released	greedy	easy	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	50	\N	0	10.199775989072789	307994586026952808	9136339324963744100	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0
16395	11	1	standard-medium	1798716170185	released	greedy	medium	2.310551128341416	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	val	3	0.1	uniform	100	\N	0	9.689448871658584	-8418178877083529290	-6309216235580340650	\\x	\\x9eb86275696c74696e2d76322f76616c2f63656e747265642f3303060000d9257631203320332030203020302035343020313032322033343120333431203334312034363097990500cb3fdb0129bd13a6dacb3fe9334727542702cb3fd6988395ce27e2cb3faccccccccccccd0000af3030313030303030306332336231659908b173746172732e6578616d706c652e636f6dcb3fdcb0f04f97b8decb3fb7635dab54fca6cb3fd3966ee4ab1cd2cb3f9abd8be1e0f7e3cb3f93cec66e6dc11a00af3031313235323031633030303030309901af4265796f6e640a746865204d6f6f6ecb3fe29a72675e1fa4cb3fc26018d5bb9ad4cb3fe45ca9112a41f9cb3fc55528541ca997cb3fb4511a37b9c61600af353131323532303163303030303030990600cb3fda71d4f4442a58cb3fea9dd6f9e82587cb3fb7e4b17e4b17e5cb3faae147ae147ae20000af3030336662663365346332336231659903d94154726176656c20746f207468652065646765206f662074686520736f6c61720a73797374656d20776974686f7574206c656176696e6720796f757220736561742ecb3fe11b32498159afcb3fe68fd7bf38ce3bcb3fe2212659032d06cb3fabc6f79b6d760ccb3f9493621451151200169904ab4578706c6f7265206e6f77cb3fe11296df177983cb3fea0ca2bb566f4ccb3fd0321d2f67c17bcb3f9e850766322722cb3f986a6c51c1b8e900af3131316662663365343030303030309902b9466f72206578706c6f72657273206f6620616c6c2061676573cb3fdf7bd9c5b22c82cb3fd7ec5e05aef18ccb3fe2f74dbe7d2df3cb3fa258a931fdd26ccb3f9d5aa84ffc83df00af313131633233623165303030303030dc001c01cb3feacc73bb7af144090a01cb3faeeee0debbed100d0e01cb3fc87e8b333ff666121301cb3feda4fde42b2137171801cb3fe84b19ea53060a1b1c01cb3feacc73bb7af145202101cb3fd433919d9335072526c0c400c40090c3c0
16396	12	1	standard-hard	1798716170192	released	greedy	hard	2.1952152904382256	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	3	0.15	uniform	200	\N	0	9.804784709561774	8644542399716109694	-3396592737333046126	\\x	\\x9eb76275696c74696e2d76322f746573742f73706c69742f3303030000d9277631203220312031203134203431372032363120353430203230382032303820323038203338379a990cae2832303229203535352d30313134cb3fe2708aecf21ec2cb3fe916af2faabfdecb3fc665aa555be1c9cb3fa07ffb90424ad5cb3f9871c089dd785800af3031326632666266383030303030309903d942536d616c6c2067726f7570732c206c6f63616c2067756964657320616e6420610a7761726d206875742061742074686520656e64206f66206576657279206461792ecb3fe3b45fdad52c45cb3fe319f56cfd4968cb3fd96babda374540cb3fb130ee0bf5499bcb3f9977e5670c92f800159907af4849474820545241494c20434c5542cb3fea17573a309114cb3fe7e0a9e914023ecb3fccc78059fe6969cb3f9d1d80da8bd739cb3f966576cf7f431800af3731326632666266383030303030309908b2747261696c732e6578616d706c652e636f6dcb3fe2050b56568161cb3fe8519ec957a35ccb3fcb1275e05d991e0a0b00159909ab32352d3237204d61726368cb3fe7d8770d656825cb3fe17c55891919d2cb3fcffcb923a29c77cb3fa694467381d7dccb3fa5810624dd2f1b00af323132663266626638303030303030990500cb3fe7cb8dedc697e4cb3fe58d2373fefe75cb3fd1266947cd20c4cb3fb33333333333330000af3030323030303030306666636661339901b2476f20467572746865720a4f757473696465cb3fe5cc8ef3690301cb3fd6a71dc7e829d2cb3fdcc2b5986b366dcb3fc84e0206368bbfcb3fb725b8c8f6fefe00af3231326666636661333030303030309902b54c65617665207468650a6369747920626568696e64cb3fe6e244231f163fcb3fd6fc5325b29ee9cb3fcef24677f87b13cb3fbcc2b5986b366dcb3fa7022ae055c52400af3131326632666266383030303030309904ae506c616e20796f75722074726970cb3fe50da3daca8d51cb3fe263db99726f56cb3fc8b338f600a7efcb3fa31e22939b0f0ecb3f9e969db8f8181700af313132303735363630303030303030990ab03932204d61726b657420537472656574cb3fe78fcccd58dc9ccb3fc5b806d128b2bdcb3fc8621b93c2ad2b0a0b0015dc0028cb3fe62fab9f23619ecb3feb7c720de4ef40090acb3fe62fab9f23619fcb3fe19db8f1bef8420e0f36cb3fea2c14cc25a495131436cb3fecdc5928bc1ce4180a36cb3fe41538c9c06d891b1c36cb3fe6acdcf435c16a202136cb3fd111eb2bbe8f0c242536cb3fdc1d5fe7a5bca7292a363b2e2f36cb3fb91d36ba1f18e8330aa967656e657261746564c400c40090c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16397	13	1	standard-own	1798716170209	released	greedy	custom	1.325384693488619	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0.05	uniform	500	\N	0	10.674615306511381	7004931169871655251	1380487511392860473	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16399	15	1	standard-imported	1798716170230	released	greedy	medium	2.3395799809945323	standard-v2	t	4	4	4	4	4	4	llm	imported	train	3	0.1	uniform	100	\N	0	9.660420019005468	-8206826516619584621	7646702375678728973	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd49ac356ad4073cb3fb99d01c530145bcb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fd64a89e9315276cb3fd52e2e8230f4bb0bcb3fb99999999999980000009b0500cb3fe29a72675e1fa4cb3fe67863689ee91bcb3fd9999999999999cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb333333333334cb3fc33333333333340f0c000000c3dc001412170b0c12cb3fd33333333333330b0f01cb3fe800000000000012130119141516170f0cc0c400c40090c3c0b0383334336462393030666632663232649c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
16400	16	1	standard-layers	1798716170239	released	greedy	custom	0	standard-v2	t	4	4	4	4	4	4	vlm	imported	val	3	0	uniform	500	\N	0	12	-5791723331671868765	-849750640697331372	\\xf141355605ce524f089cbeb9b2a3aed1f343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9fa8706f737465722d30cb4079000000000000cb4082c00000000000d93d696d706f727465643a3a696d706f727465642e6d656469612f64613866353262383337616530323466323163396666633639313962663466662e706e67d93d696d706f727465643a3a696d706f727465642e6d656469612f66333433646638303430383961643065363665633735373838336466376632342e6e70790093990100cb3fd3333333333333cb3fb5c28f5c28f5c2cb3fd999999999999acb3fb1eb851eb851eb000000990600cb3fd6666666666666cb3fc7ae147ae147ae01cb3fb1eb851eb851ea00d93d696d706f727465643a3a696d706f727465642e6d656469612f66313431333535363035636535323466303839636265623962326133616564312e706e6700990300cb3fd9999999999999cb3fd23d70a3d70a3ecb3fe3333333333333cb3fb1eb851eb851ec00000090a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff93c400c410f141355605ce524f089cbeb9b2a3aed1c400c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572b038333433646239303066663266323264
6	6	0	png-map	1798716170244	released	\N	custom	0	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0	uniform	500	\N	0	12	-6449775068583208339	6487342589870113122	\\xda8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fddc28f5c28f5c3cb3fdb333333333333cb3fe570a3d70a3d710a00000099a7537469636b657200cb3fea666666666666cb3fe2666666666666cb3fdccccccccccccecb3fcffffffffffffe00000090a5676976656ec410da8f52b837ae024f21c9ffc6919bf4ffc40090c3c0
7	7	0	jpeg-map	1798716170252	released	\N	custom	0	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0	uniform	500	\N	0	12	1600246218791523577	-5431254930268523062	\\x3d07cbd52d67d500417aa1b79f3f88ba3d07cbd52d67d500417aa1b79f3f88ba	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fddc28f5c28f5c3cb3fdb333333333333cb3fe570a3d70a3d710a00000099a7537469636b657200cb3fea666666666666cb3fe2666666666666cb3fdccccccccccccecb3fcffffffffffffe00000090a5676976656ec4103d07cbd52d67d500417aa1b79f3f88bac4103d07cbd52d67d500417aa1b79f3f88ba90c3c0
8	8	0	weighted	1798716170258	released	\N	custom	4.23815403335187	standard-v2	t	7	4	4	4	0.25	4	llm	builtin-v2	train	3	0.07	gaussian	500	\N	0	4.01184596664813	8948598943672162545	5307714385839330294	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea7796abb1d166cb3fe2b30a48491dd0cb3fce9d8dcdbb062bcb3fc97124d3a6f40acb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fcfd4e6f505e990cb3fe53bddd7d2cd7fcb3fce74630c1ffb46cb3fbf7e8b9ca8284bcb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc7c344151d5f88cb3feb350c92779958cb3fc8abdc75c5833ecb3fa10b214768535ecb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fca38cb5508fffecb3fd797cf9bfb8a56cb3fd3f2a202182a35cb3fe09d7d27a93d25cb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366adacb3fcae47c1420d24bcb3fc3052f04ae1903cb3fc1f056876af4c2cb3fe5aed8bdd20915cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fc0b37359cc0f50cb3fed3a3ccd54e4d4cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fc7b098acf4becccb3fd76fbc29102c49cb3fd32b8727cb4c1fcb3fdae5b30c56c55fc0c400c40090c3c0
9	9	0	truncated	1798716170262	released	\N	easy	2.3747275636498983	standard-v2	f	4	4	4	4	4	4	llm	builtin-v2	train	9007199254740991	0.05	uniform	2	\N	0	9.625272436350102	-8267617407020000360	-8257322313113936374	\\x	\\x9ed9276275696c74696e2d76322f747261696e2f6576656e742f3930303731393932353437343039393103050000d9237631203420302030203720302035343020383232203436332033323320363420313138939901ac526f6f6d0a746f2047726f77cb3fd57a137bb023c0cb3fca4f3607c11a71cb3fdece71f77501aecb3fcf91ac0d935228cb3fbc2fc75543895a00af3630326666643938303030303030309909a630310a534550cb3fcb382ee476b3e3cb3fecac740b466bbfcb3fc8aff4edab51c0cb3fc42236afe3f928cb3fb32cc65e5f366f00af323032666666366538303030303030990ab13836205269766572736964652057616c6bcb3fea6e897b159125cb3fec78e61e2eb941cb3fd0efd61f7e650bcb3f9ea30b0050389acb3f96b1a95590c1a100af3032326666663665383030303030309ccb3fd3f9b3614a71fbcb3fc63f70489e8554090acb3fc57cef41f58b28cb3febde12998e49cc0e0fcb3fe97acd45586e2ccb3fede7cd4389880d1314c0c400c40090c2c0
10	10	0	by-place	1798716170267	released	\N	custom	0	standard-v2	t	4	4	4	4	4	4	llm	imported	val	3	0	uniform	500	\N	0	12	-3413656604189189358	8567182481264586526	\\x	\\x9fa8706f737465722d35cb4079000000000000cb4082c0000000000000000099990100cb3fd3333333333333cb3fb5c28f5c28f5c2cb3fd999999999999acb3fb1eb851eb851eb000000990600cb3fd6666666666666cb3fc7ae147ae147ae01cb3fb1eb851eb851ea000000990300cb3fd9999999999999cb3fd23d70a3d70a3ecb3fe3333333333333cb3fb1eb851eb851ec000000990300cb3fdccccccccccccdcb3fd8a3d70a3d70a4cb3fe66666666666671300000099030001cb3fdf0a3d70a3d70acb3fe999999999999a1300000099030009cb3fe2b851eb851eb80bcb3fb1eb851eb851e80000009903000dcb3fe5eb851eb851ec011a00000099030010cb3fe91eb851eb851e121a00000099030014cb3fec51eb851eb852161a00000090c0c400c40090c383a6666f726d6174a3706e67a473697a6540a57374796c65a5626f786573b038333433646239303066663266323264
16401	17	1	pinned	1798716170271	released	\N	easy	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	llm	builtin-v1	train	3	0.05	uniform	50	\N	0	2.8564604187011717	-8818387636422322772	-8894287552777695686	\\x	\\x9eb86275696c74696e2d76312f747261696e2f6576656e742f3303050000d924763120313120342030203120302035343020383331203436372034303020333220313532949901ae4652414d450a5448452043495459cb3fd672173cf2121bcb3fc0d910dde22a3dcb3fe4988f6bbde35ecb3fcbcc4558f11edacb3fbd42cfbbf0565f00af3330316637663465633030303030309909a632340a534550cb3fbdfbdb2b9ae95dcb3fed011032c685b5cb3fc3362ec1c20a60cb3fbf45cca8b1ed8ecb3fb0759422e4621500af333031666362383333303030303030990ab134312053746174696f6e20537175617265cb3feb67fa2997ecd9cb3febef3224cd0b01cb3fcdc62c860faa86cb3f9b382279a48eb2cb3f942994cbe230d000af3032316637663465633030303030309908b170686f746f2e6578616d706c652e636f6dcb3fe84763afefb5facb3fec863a2a8a2419cb3fd0a2604f309bd214150019dc0010cb3fd8f1825e683eaecb3fc40b6a062fbec0090acb3fc24cfd4635bbd1cb3fec82515f0715530e0fcb3fea1ac0f5e8dd07cb3fecb300707d96731314cb3fe9aaee72deab64cb3fee09cd9faba1f11814c0c400c40090c3c0
16402	18	1	naïve 祭	1798716170274	\N	\N	easy	1.515066357422299	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	4520698515806605	0.05	uniform	50	\N	0	10.484933642577701	677743575053932325	-6361181610431497784	\\x	\\x9ed9266275696c74696e2d76322f747261696e2f6d656e752f3435323036393835313538303636303503040000d92476312037203520302038203020353430203431332033353120333531203335312034393194990baf4e6967687420676c6f772020243430cb3fdcead2e3ca9708cb3fe9147e9727f2cfcb3fd2646ccdc4b408cb3fa5050ea205600acb3f9f23efc09faab800af3031303166326531633030303030309901b15365652049742066726f6d0a41626f7665cb3fde3f536f1ddec6cb3fe550cdb8328010cb3fe0aba097372d81cb3fc5c0a1d3bad37ccb3fb4b7758cb1edfc00af353130333536623333303030303030990bb04461776e20666c696768742020243536cb3fdd096685b5c9ddcb3fef58a8abae3a3fcb3fd2f3abb63ac5b30a0b0015990bb2546574686572656420726964652020243438cb3fddb5d402ae525fcb3febc86f8b3557b3cb3fd5944d8a7b71b30a0b0015dc001001cb3fe9ee7b751bbd48090a01cb3fe5a623d426091e0e0f01cb3fedc4968b44a797130a01cb3febd98900303270160ac0c400c40090c3c0
16403	19	1	clumsy	1798716170282	released	\N	easy	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	50	\N	0	10.199775989072789	-7315199170075429446	1737399979755814370	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0
13	13	0	discrete-medium	1798716170346	released	editor	medium	1.6163092591347912	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.1	uniform	100	\N	0	10.383690740865209	-5750565945260409536	-4227759593298696596	\\x	\\xdc0012b76275696c74696e2d76322f746573742f70616e656c2f3306030000d924763120342031203520302030203134333120353430203432322034373220333620363939959907b054484520504f5454494e472053484544cb3fbabe9ab888ad53cb3fbf471177de67b7cb3fcb53806d6c3104cb3fa5df17dc71af4dcb3fa0d2fea99286d800af373031323532303163303030303030990500cb3fcad741c89658f7cb3fe0fd7da77ee0c4cb3fdcf40f1ca09a39cb3feaf7f72f2d28730000af3030313030303030306662663365349902ba4561737920706c616e74730a666f7220657665727920726f6f6dcb3fd22f32aea5d28ccb3fe40b70180506b5cb3fd04162146c3615cb3fc4356fc9d31c0bcb3fb02abfd4a8e33d00af3130316332336231653030303030309901af5475726e20610a4e6577204c656166cb3fc6590b11ef3bebcb3fd3b2868d844d68cb3fd7c2277dfff6cacb3fd49460c5d72edecb3fc39980bc6b699600af323031323532303163303030303030990dab23706c616e747364617973cb3fc5812cff1b2090cb3fe8ad3565db1cdacb3fbd84a8b6bb258ecb3fa88e4d597432c4cb3fa2308525d1550300af303031323532303163303030303030dc0014cb3fc75cf9e21d08f5cb3fc6083b0c8a5ce2090acb3fd0bab094b3739e010e0fcb3fc9f49bbfd32689cb3fe5930caf661d9a121321cb3fd9c0d4620a44c81718cb3fc11463d915b9d6cb3fea687790f554a91c1dc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
16404	20	1	rows:0	1798716170287	released	\N	hard	2.4695688738004034	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	11	0.15	uniform	200	\N	0	9.530431126199597	-5642555274580802777	-5275306594875873821	\\x	\\x9ebb6275696c74696e2d76322f747261696e2f6c616e64696e672f3131cb4097700000000000cb408f4000000000000000d92376312033203220302036203020333930203534302033313720333837203631203331349999aa4d656e75204974656d73aa5768617420776520646fcb3fe1cb983d12b272cb3fc999814a9d0484cb3fbcd85e73822cbfcb3fa2cfe48e1d3e92cb3f9e196db02eca8400af313032666166326666303030303030990500cb3fe608aeba388d0dcb3fe7da66d3bac906cb3fcdd112359150a4cb3fb783ddb1a48e370000af3030323030303030306666396562359914aa4f757220707269636573cb3fe7d12868e36b05cb3fc225535eaa3f5ccb3fb95566fcd20c950c0d00169901b44e69676874206f660a74686520506c616e657473cb3fe70949bbcf40e8cb3fddb1e771648278cb3fdc1e9da7c154becb3fd0c6a0f6fd8577cb3fbff43eca446bef00af3530326661663266663030303030309902b9466f72206578706c6f72657273206f6620616c6c2061676573cb3fe210717efc920ccb3fe6a5f076d1f229cb3fd69d952491d04ccb3fad2b37aa36ac3ecb3fa755c621c5569900af3130326666396562353030303030309907b048494c4c204f425345525641544f5259cb3fce0512abb26028cb3fc10d8287be2149cb3fcce19728eae967cb3fa31749e2a3f566cb3f9d5ee7d2d4dc0000af3730326661663266663030303030309903d93f4f75722074656c6573636f70657320617265206f70656e20756e74696c0a6d69646e696768742c20776974682074616c6b73206f6e2074686520686f75722ecb3fe3ed85bddf1277cb3fea686ba80fbfdfcb3fd4edd98ca20b46cb3fb65d6822c6d3fdcb3fa0910ac46d5aa800af3030326661663266663030303030309914aa436f6e74616374207573cb3fec74b1c9b7d27e00cb3fba899e933a521f0c0d00169904ab424f4f4b20412053454154cb3fdefd7250d78532cb3fec76ab93a16244cb3fc5fa72fa5a7691cb3fa5895acc27c2a72800af373132326131373435303030303030dc0024cb3fe331a46f5f9c91cb3fb7513f4f74b1c50b0ccb3fe41f350b95db57cb3fe99bf3d5f6f9871011cb3fe8112c0e7a685d30140ccb3fe76cba2ed40673cb3fd7f657b7e12f0e1718cb3fe60c780e082555cb3fe233ae4d11d4711c1dcb3fc49f453164062c302122cb3fe5a089280c3414cb3fe5a05f02a01d3b2627cb3feccbc7af90b67f302a0c31cb3fe99bf3d5f6f9882d2ec0c400c40090c3c0
16405	21	1	rows:1	1798716170287	released	\N	hard	3.0310068848858016	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	12	0.15	uniform	200	\N	0	8.968993115114198	-5642555274580802784	-3287618553450694897	\\x	\\x9eba6275696c74696e2d76322f747261696e2f636f6c756d6e2f313203040000d923763120382032203020313320302035343020393335203435302032343320302031353998990500cb3fc56e9141c7fd76cb3fe0b8663e5567ffcb3fd3e1e5b0be29facb3fb12c49dd0cc1e80000af3030303030303030306632613635619902b1416c6c2068616e64732077656c636f6d65cb3fce2c90fd97a607cb3fc88165635adbf2cb3fd7aa6d7a78a9a8cb3fa4d3f31432fea4cb3fa0a98f435bfeea00af3130306661656564643030303030309904ad426f6f6b2061206c6573736f6ecb3fd3f8e2bca89ac6cb3fe0da96544b20e1cb3fcd081d37545ac4cb3fa15515436baca3cb3f9bbb5538ac476b00af3131303338323231613030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fe72575783b2970cb3feb46e0ec45314fcb3fd0a00c6fbbd54fcb3f9e04e71b9b62abcb3f963c8543db658700af3030306661656564643030303030309903d94143686565722074686520666c6565742066726f6d2074686520706965722c0a7468656e207374617920666f7220737570706572206279207468652077617465722ecb3fd60d0fe4a4c1e3cb3fc1c1b0db73dc6bcb3fdd11265b73c0cecb3faf416f7f7d957ecb3f9726fd41fe35d9001a9907ae574553542042415920424f415453cb3fd0ae412666435502cb3fd0d1600a00714acb3f9a86a876a91992cb3f9467954795c4e700af3730306661656564643030303030309909a7332d35204d6179cb3faa3574103f5640cb3fd71627e5d20786cb3fc62dce7fa96faecb3fa432090a193e27cb3fa33bd7d8db169f00af3530306661656564643030303030309901aa4f70656e205761746572cb3fddbfacb9f4541ccb3fca0743f95b99c2cb3fe384643a9eaabccb3fb72c1c8a58e06ccb3fb611a146ce8c9700af353030663261363561303030303030dc0020cb3fce8811333a9c52cb3fdbc556260f2b03090acb3fd1284c7e7a8e00cb3fc9fa2c8672f1a30d0e2dcb3fdbc556260f2b041213cb3fe92e720371ee16cb3fed66b07cabe1fe1718cb3fd3dba8eef81992cb3fd1e0c48e0931f01c1dcb3fcb778b8c7ce3a1332021cb3fc5bd12c2512a2ecb3fd6ba5438374f072526cb3fd8d779fbdce3e7cb3fbc9fed7c59f3f52a2bc0c400c40090c3c0
16406	22	1	clumsy:fork	1798716170297	released	\N	easy	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	50	clumsy	6	10.199775989072789	-988736832332431177	-7624859208097585062	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0
16407	23	1	standard-easy:whole	1798716170300	released	greedy	easy	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	50	standard-easy	7	10.199775989072789	-8032533435738207030	-6882608774855047807	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0
16408	24	1	fork-a	1798716170304	released	forker	custom	1.325384693488619	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0.05	uniform	500	standard-own	1	10.674615306511381	-5961591746780713309	-5125214379347526407	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16409	25	1	fork-b	1798716170311	released	forker	custom	1.325384693488619	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0.05	uniform	500	standard-own	1	10.674615306511381	-5961591746780713309	6424588203364730176	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
16410	26	1	fork-c	1798716170317	released	forker	custom	1.325384693488619	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0.05	uniform	500	standard-own	1	10.674615306511381	-5961591746780713309	-5850614301929270464	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
11	11	0	fork-d	1798716170324	released	forker	custom	1.325384693488619	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0.05	uniform	500	standard-own	1	10.674615306511381	-5961591746780713309	-9122673990367207956	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\x9ea137cb4079000000000000cb4082c00000000000000000939901aa46c3aa746520e7a5ad00cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999acb3fb111111111111100009903a7416c6c20646179cb3fdc1b0783f4d232cb3fdc30b0dab213f7cb3fe570a3d70a3d71cb3fc333333333333400000099a7537469636b657200cb3febb39f9a157638cb3fe1a2981ab5daf4cb3fdccccccccccccecb3fcffffffffffffe0000009ccb3fd9999999999999110b0ccb3fddc28f5c28f5c3cb3fdb3333333333331011cb3fea666666666666cb3fe26666666666661415a5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572
12	12	0	discrete-easy	1798716170332	released	editor	easy	1.4768538966578912	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.05	uniform	50	\N	0	10.523146103342109	5035734994180805553	-1025238940818225172	\\x	\\xdc0012b66275696c74696e2d76322f746573742f6d656e752f3306030000d923763120362031203020302030203532302035343020343338203435392037322032343894990bae5065707065726f6e692020243131cb3fe2c117b4533661cb3fe4e599807b779acb3fc6a6f3f52fc266cb3faf559b3d07c84ccb3fa735ee402bb0d000af303032323532303163303030303030990baf4d6172676865726974612020243130cb3fe35f2beaef7a87cb3fe35aafbba04425cb3fc838088509bf9d0a0b0015990bac4d6172696e61726120202439cb3fe4e7aa8eb1ba87cb3fde83c773047eb3cb3fc37414a4d2b2c00a0b00159901ad4d41444520544f205348415245cb3fe68500f8514408cb3fd405a9d6442331cb3fdaf273d35f9454cb3fc19a2825d55369cb3fc400a1fc726a6c00af343032633233623165303030303030dc0010cb3fe400cd450e4caacb3fe5b22fca8edcbb090acb3fe432efd7098c50cb3fe2dbf0e7e0d3c30e0acb3fe39a715b02aab5cb3fe005b20532cacc110acb3fe7e88bbb403972cb3fd70cd0c0871ee11415c0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
16411	27	1	discrete-easy-ended	1798716170336	released	editor	easy	0.9188487148130591	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0.05	uniform	50	\N	0	11.081151285186941	5035734994180805558	-1187574911866187789	\\x	\\xdc0012b86275696c74696e2d76322f746573742f636f6c756d6e2f34cb4097700000000000cb408f4000000000000000d9237631203020302030203120302031313033203435382033323720333838203020383831949903d94f576520726f617374206576657279204d6f6e64617920616e64206772696e6420746f206f726465722c0a736f2065616368206375702074617374657320746865207761792069742073686f756c642ecb3fd0bac3e72dac5ccb3fe3bc17eecfce8ccb3fdb75045bdcda1dcb3fb5db94c4695dc1cb3fa030dff9c94eed00af303030663766346563303030303030990dab23636f6666656564617973cb3fbe551be4193296cb3fecf334dc693057cb3fbec3b8e48d215ccb3fa502ddaea80cdbcb3f9f20b0b6e6001400159901af4265747465720a4d6f726e696e6773cb3fc2ed21d9a4d0a2cb3fdc533e60004a26cb3fd2119da83bca59cb3fcf74e2b81dcfb2cb3fbc1613921a9e0300af3630306637663465633030303030309902b5596f7572207461626c652069732077616974696e67cb3fcb3ffb58433503cb3fd2b0852d554ac3cb3fd8dc284ea3c337cb3fb2da34d3d68694cb3fae29ee1fbda42100af313030666362383333303030303030dc0010cb3fd0b5c4a7015b6ecb3fe4ad6cccf552030b0ccb3fbb4ee656924a2ccb3fed1b7737bc8cd11011cb3fc808229a61a718cb3fdcf80da20a84091516cb3fced2ad40c99ff6cb3fd0f56da83cbef31a1bc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
16412	28	1	discrete-medium-ended	1798716170351	released	editor	medium	1.7658510943329695	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0.1	uniform	100	\N	0	10.23414890566703	-5750565945260409529	6874160332232404357	\\x	\\xdc0012b76275696c74696e2d76322f746573742f73706c69742f3403030000d926763120302031203320392036343520383139203534302032313720323137203231372037313397990500cb3fc9dfea2be32e61cb3fe61a750f0a75a7cb3fd13bf77bb9368acb3fb33333333333330000af3030303030303030306362663035619909ad3236204a756c792c203720706dcb3fca3c776c8317d4cb3fd360c89fe073f0cb3fcd4c985f06f695cb3fa815a07b352a85cb3fa5810624dd2f1b00af363030663466346630303030303030990aaf353620486172626f757220526f6164cb3fb570aa8b2b1bedcb3fb01f75404628f4cb3fc8bcc22f2d0d84cb3fa0980fc69a3f20cb3f98956cb472bc5500af3030306634663466303030303030309903d93a5461737465206265616e732066726f6d20736978206661726d7320616e640a6c6561726e20746f2062726577207468656d20617420686f6d652ecb3fcb4992e9265844cb3fe66934cbd344fbcb3fd9df010aba7a0acb3fb2c704e2a01ec5cb3f9bd1827f261a9e00189908b2636f666665652e6578616d706c652e636f6dcb3fda29e55e35716acb3fbaa82ea5dc6a28cb3fcd87f9f11558a3131400189901b1526f61737465640a54686973205765656bcb3fd45851f17bab5dcb3fdb255edc7446a3cb3fdb270fe4744775cb3fcb856b9e93f9a9cb3fb8928dcd96680d00af3630306362663035613030303030309904ab4f72646572206168656164cb3fcdd6e44fda89cbcb3fe8c914ad778607cb3fc8de555dd8d37acb3fa49624c2ab03d5cb3fa0781d6888cfde00af313130313731383163303030303030dc001ccb3fc9cbed2b31eaabcb3fe7fd1ecb557c95090acb3fc73641defc2f6acb3fd401d20d2de5da0d0ecb3fc4ee56c70f3ae2cb3fb545ef5097f8091213cb3fd1377b5d199715cb3fe4ae1d46bab92b1718cb3fda9b34fc546fd02c1c13cb3fd1db82c9f67dcbcb3fde4343030153801f2027cb3fe7fd1ecb557c942425c0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
14	14	0	discrete-hard	1798716170356	released	editor	hard	2.174850832098958	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.15	uniform	200	\N	0	9.825149167901042	-6506308954289058456	-1488086092061558410	\\x	\\xdc0012b76275696c74696e2d76322f746573742f73706c69742f3303030000d9277631203220312031203134203431372032363120353430203230382032303820323038203338379a990cae2832303229203535352d30313134cb3fe2708aecf21ec2cb3fe916af2faabfdecb3fc665aa555be1c9cb3fa07ffb90424ad5cb3f9871c089dd785800af3031326632666266383030303030309903d942536d616c6c2067726f7570732c206c6f63616c2067756964657320616e6420610a7761726d206875742061742074686520656e64206f66206576657279206461792ecb3fe3b45fdad52c45cb3fe319f56cfd4968cb3fd96babda374540cb3fb130ee0bf5499bcb3f9977e5670c92f800159907af4849474820545241494c20434c5542cb3fea17573a309114cb3fe7e0a9e914023ecb3fccc78059fe6969cb3f9d1d80da8bd739cb3f966576cf7f431800af3731326632666266383030303030309908b2747261696c732e6578616d706c652e636f6dcb3fe2050b56568161cb3fe8519ec957a35ccb3fcb1275e05d991e0a0b00159909ab32352d3237204d61726368cb3fe7d8770d656825cb3fe17c55891919d2cb3fcffcb923a29c77cb3fa694467381d7dccb3fa5810624dd2f1b00af323132663266626638303030303030990500cb3fe7cb8dedc697e4cb3fe58d2373fefe75cb3fd1266947cd20c4cb3fb33333333333330000af3030323030303030306666636661339901b2476f20467572746865720a4f757473696465cb3fe5cc8ef3690301cb3fd6a71dc7e829d2cb3fdcc2b5986b366dcb3fc84e0206368bbfcb3fb725b8c8f6fefe00af3231326666636661333030303030309902b54c65617665207468650a6369747920626568696e64cb3fe6e244231f163fcb3fd6fc5325b29ee9cb3fcef24677f87b13cb3fbcc2b5986b366dcb3fa7022ae055c52400af3131326632666266383030303030309904ae506c616e20796f75722074726970cb3fe50da3daca8d51cb3fe263db99726f56cb3fc8b338f600a7efcb3fa31e22939b0f0ecb3f9e969db8f8181700af313132303735363630303030303030990ab03932204d61726b657420537472656574cb3fe78fcccd58dc9ccb3fc5b806d128b2bdcb3fc8621b93c2ad2b0a0b0015dc0028cb3fe62fab9f23619ecb3feb7c720de4ef40090acb3fe62fab9f23619fcb3fe19db8f1bef8420e0f36cb3fea2c14cc25a495131436cb3fecdc5928bc1ce4180a36cb3fe41538c9c06d891b1c36cb3fe6acdcf435c16a202136cb3fd111eb2bbe8f0c242536cb3fdc1d5fe7a5bca7292a363b2e2f36cb3fb91d36ba1f18e8330ac0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
16413	29	1	discrete-hard-ended	1798716170360	released	editor	hard	1.8488936772703575	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0.15	uniform	200	\N	0	10.151106322729643	-6506308954289058449	-773632777232097949	\\x	\\xdc0012b76275696c74696e2d76322f746573742f70616e656c2f34cb4097700000000000cb408f4000000000000000d92576312031312033203520322030203131303920353030203331312034323020363120383030989908b170686f746f2e6578616d706c652e636f6dcb3fd175c2f6a24a9dcb3fe81b522eba6ef7cb3fc6756319eaaf66cb3fa37f6de867524fcb3f9ce2b5ca14540200af3031326635663065313030303030309901b4455645525920504943545552450a434f554e5453cb3fd3ab6d60428624cb3fd2d84be2862aa4cb3fd6ebab02b5e4cdcb3fc2cc5500619c57cb3fb3c99cd7faf56900af333132663566306531303030303030990500cb3fc37c882a042c4acb3fde119239e15258cb3fdbfd1ca5268990cb3feae3adaab0e36e0000af3030313030303030303132336333339902b84e657720776f726b0a66726f6d2074686520737472656574cb3fc81574b2a76ed2cb3fe1f558a808bc9bcb3fcf25f8f7bf2120cb3fc016c9973db2f6cb3fa9be0f5862b7f000af313132663263353732303030303030990ab03731204d61726b657420537472656574cb3fd0bccdc8eeda3ccb3fc84c6c5b47702acb3fc2ba3cafd097bf0c0d0015990500cb3fd521fbf1651c2fcb3fe4d01ab4f359c0cb3fce10e05496ff12cb3fb4e17caf1e563e0000af3030323030303030306632633537329904ae5341564520594f55522053504f54cb3fd46efe919bcf2dcb3fe85876a5103192cb3fc71b0c1a378cfecb3fa16569fa0a31cfcb3f9ac367f6d49b6500af3731323132336333333030303030309903d9484c6561726e20746f20736565206c696768742c20636f6d706f73652061206672616d650a616e64207072696e7420796f757220626573742073686f7420696e206f6e65206461792ecb3fc15ad3efec5b9acb3fe660b4f47e29fdcb3fd2e3f3687610accb3fb210b2f9cf827f270015dc0020cb3fd166c5361d57d4cb3feaef50c92af95b0b0ccb3fd166c5361d57d5cb3fd3c9da067a558210112e011516cb3fd166c5361d57d6cb3fdeb96ac0c7d5c6191a2ecb3fc442bcdb541a931e0c2ecb3fe72685d1dd236621222ecb3fe72685d1dd236525262ecb3fe39bfe4d1b6fa22a2bc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
15	15	0	language-easy	1798716170366	released	editor	easy	1.4768538966578912	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.05	uniform	8	\N	0	10.523146103342109	-8208212817815173381	-988868980496792158	\\x	\\xdc0012b66275696c74696e2d76322f746573742f6d656e752f3306030000d923763120362031203020302030203532302035343020343338203435392037322032343894990bae5065707065726f6e692020243131cb3fe2c117b4533661cb3fe4e599807b779acb3fc6a6f3f52fc266cb3faf559b3d07c84ccb3fa735ee402bb0d000af303032323532303163303030303030990baf4d6172676865726974612020243130cb3fe35f2beaef7a87cb3fe35aafbba04425cb3fc838088509bf9d0a0b0015990bac4d6172696e61726120202439cb3fe4e7aa8eb1ba87cb3fde83c773047eb3cb3fc37414a4d2b2c00a0b00159901ad4d41444520544f205348415245cb3fe68500f8514408cb3fd405a9d6442331cb3fdaf273d35f9454cb3fc19a2825d55369cb3fc400a1fc726a6c00af343032633233623165303030303030dc0010cb3fe400cd450e4caacb3fe5b22fca8edcbb090acb3fe432efd7098c50cb3fe2dbf0e7e0d3c30e0acb3fe39a715b02aab5cb3fe005b20532cacc110acb3fe7e88bbb403972cb3fd70cd0c0871ee11415c0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16414	30	1	language-easy-ended	1798716170370	released	editor	easy	0.9188487148130591	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0.05	uniform	8	\N	0	11.081151285186941	-8208212817815173380	-3370879707556217317	\\x	\\xdc0012b86275696c74696e2d76322f746573742f636f6c756d6e2f34cb4097700000000000cb408f4000000000000000d9237631203020302030203120302031313033203435382033323720333838203020383831949903d94f576520726f617374206576657279204d6f6e64617920616e64206772696e6420746f206f726465722c0a736f2065616368206375702074617374657320746865207761792069742073686f756c642ecb3fd0bac3e72dac5ccb3fe3bc17eecfce8ccb3fdb75045bdcda1dcb3fb5db94c4695dc1cb3fa030dff9c94eed00af303030663766346563303030303030990dab23636f6666656564617973cb3fbe551be4193296cb3fecf334dc693057cb3fbec3b8e48d215ccb3fa502ddaea80cdbcb3f9f20b0b6e6001400159901af4265747465720a4d6f726e696e6773cb3fc2ed21d9a4d0a2cb3fdc533e60004a26cb3fd2119da83bca59cb3fcf74e2b81dcfb2cb3fbc1613921a9e0300af3630306637663465633030303030309902b5596f7572207461626c652069732077616974696e67cb3fcb3ffb58433503cb3fd2b0852d554ac3cb3fd8dc284ea3c337cb3fb2da34d3d68694cb3fae29ee1fbda42100af313030666362383333303030303030dc0010cb3fd0b5c4a7015b6ecb3fe4ad6cccf552030b0ccb3fbb4ee656924a2ccb3fed1b7737bc8cd11011cb3fc808229a61a718cb3fdcf80da20a84091516cb3fced2ad40c99ff6cb3fd0f56da83cbef31a1bc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16	16	0	language-medium	1798716170374	released	editor	medium	1.6163092591347912	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.1	uniform	8	\N	0	10.383690740865209	-2506714594066250901	4073706992357078712	\\x	\\xdc0012b76275696c74696e2d76322f746573742f70616e656c2f3306030000d924763120342031203520302030203134333120353430203432322034373220333620363939959907b054484520504f5454494e472053484544cb3fbabe9ab888ad53cb3fbf471177de67b7cb3fcb53806d6c3104cb3fa5df17dc71af4dcb3fa0d2fea99286d800af373031323532303163303030303030990500cb3fcad741c89658f7cb3fe0fd7da77ee0c4cb3fdcf40f1ca09a39cb3feaf7f72f2d28730000af3030313030303030306662663365349902ba4561737920706c616e74730a666f7220657665727920726f6f6dcb3fd22f32aea5d28ccb3fe40b70180506b5cb3fd04162146c3615cb3fc4356fc9d31c0bcb3fb02abfd4a8e33d00af3130316332336231653030303030309901af5475726e20610a4e6577204c656166cb3fc6590b11ef3bebcb3fd3b2868d844d68cb3fd7c2277dfff6cacb3fd49460c5d72edecb3fc39980bc6b699600af323031323532303163303030303030990dab23706c616e747364617973cb3fc5812cff1b2090cb3fe8ad3565db1cdacb3fbd84a8b6bb258ecb3fa88e4d597432c4cb3fa2308525d1550300af303031323532303163303030303030dc0014cb3fc75cf9e21d08f5cb3fc6083b0c8a5ce2090acb3fd0bab094b3739e010e0fcb3fc9f49bbfd32689cb3fe5930caf661d9a121321cb3fd9c0d4620a44c81718cb3fc11463d915b9d6cb3fea687790f554a91c1dc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
17	17	0	language-medium-ended	1798716170383	released	editor	medium	1.7658510943329695	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0.1	uniform	8	\N	0	10.23414890566703	-2506714594066250900	7910541254866496699	\\x	\\xdc0012b76275696c74696e2d76322f746573742f73706c69742f3403030000d926763120302031203320392036343520383139203534302032313720323137203231372037313397990500cb3fc9dfea2be32e61cb3fe61a750f0a75a7cb3fd13bf77bb9368acb3fb33333333333330000af3030303030303030306362663035619909ad3236204a756c792c203720706dcb3fca3c776c8317d4cb3fd360c89fe073f0cb3fcd4c985f06f695cb3fa815a07b352a85cb3fa5810624dd2f1b00af363030663466346630303030303030990aaf353620486172626f757220526f6164cb3fb570aa8b2b1bedcb3fb01f75404628f4cb3fc8bcc22f2d0d84cb3fa0980fc69a3f20cb3f98956cb472bc5500af3030306634663466303030303030309903d93a5461737465206265616e732066726f6d20736978206661726d7320616e640a6c6561726e20746f2062726577207468656d20617420686f6d652ecb3fcb4992e9265844cb3fe66934cbd344fbcb3fd9df010aba7a0acb3fb2c704e2a01ec5cb3f9bd1827f261a9e00189908b2636f666665652e6578616d706c652e636f6dcb3fda29e55e35716acb3fbaa82ea5dc6a28cb3fcd87f9f11558a3131400189901b1526f61737465640a54686973205765656bcb3fd45851f17bab5dcb3fdb255edc7446a3cb3fdb270fe4744775cb3fcb856b9e93f9a9cb3fb8928dcd96680d00af3630306362663035613030303030309904ab4f72646572206168656164cb3fcdd6e44fda89cbcb3fe8c914ad778607cb3fc8de555dd8d37acb3fa49624c2ab03d5cb3fa0781d6888cfde00af313130313731383163303030303030dc001ccb3fc9cbed2b31eaabcb3fe7fd1ecb557c95090acb3fc73641defc2f6acb3fd401d20d2de5da0d0ecb3fc4ee56c70f3ae2cb3fb545ef5097f8091213cb3fd1377b5d199715cb3fe4ae1d46bab92b1718cb3fda9b34fc546fd02c1c13cb3fd1db82c9f67dcbcb3fde4343030153801f2027cb3fe7fd1ecb557c942425c0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16428	44	1	imported-repair	1798716170566	released	\N	repair	0.025231243213450938	standard-v2	t	4	4	4	4	4	4	llm	imported	train	3	0	uniform	100	\N	0	11.974768756786549	-211121060673344485	5082206137613758443	\\x	\\xdc0012a8706f737465722d32cb4079000000000000cb4082c00000000000d93d696d706f727465643a3a696d706f727465642e6d656469612f64613866353262383337616530323466323163396666633639313962663466662e706e67d93d696d706f727465643a3a696d706f727465642e6d656469612f66333433646638303430383961643065363665633735373838336466376632342e6e70790099990100cb3fd9999999999999cb3fb5c28f5c28f5c2cb3fe3333333333333cb3fb1eb851eb851eb000000990600cb3fdccccccccccccdcb3fc7ae147ae147aecb3fe6666666666667cb3fb1eb851eb851ea00d93d696d706f727465643a3a696d706f727465642e6d656469612f66313431333535363035636535323466303839636265623962326133616564312e706e670099030001cb3fd23d70a3d70a3ecb3fe999999999999acb3fb1eb851eb851ec000000990300cb3fd3333333333333cb3fd8a3d70a3d70a4cb3fd999999999999a13000000990300cb3fd6666666666666cb3fdf0a3d70a3d70a0113000000990300cb3fda525a4ccaa631cb3fe2b851eb851eb80bcb3fb1eb851eb851e80000009903000dcb3fe5eb851eb851ec0f1b00000099030001cb3fe91eb851eb851e121b00000099030014cb3fec51eb851eb852161b000000dc0024090a0b0c0d0e0f10011112131415161317180113091a0b1b0d1c0f1b011d121b141e161bc0c400c40090c3c0b0383334336462393030666632663232649182a46b696e64a473746179a8656c656d656e747398000102030406070891a5626f786573c0
16415	31	1	language-hard	1798716170388	released	editor	hard	2.174850832098958	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.15	uniform	8	\N	0	9.825149167901042	7762196508683931433	-6831814657882834776	\\x	\\xdc0012b76275696c74696e2d76322f746573742f73706c69742f3303030000d9277631203220312031203134203431372032363120353430203230382032303820323038203338379a990cae2832303229203535352d30313134cb3fe2708aecf21ec2cb3fe916af2faabfdecb3fc665aa555be1c9cb3fa07ffb90424ad5cb3f9871c089dd785800af3031326632666266383030303030309903d942536d616c6c2067726f7570732c206c6f63616c2067756964657320616e6420610a7761726d206875742061742074686520656e64206f66206576657279206461792ecb3fe3b45fdad52c45cb3fe319f56cfd4968cb3fd96babda374540cb3fb130ee0bf5499bcb3f9977e5670c92f800159907af4849474820545241494c20434c5542cb3fea17573a309114cb3fe7e0a9e914023ecb3fccc78059fe6969cb3f9d1d80da8bd739cb3f966576cf7f431800af3731326632666266383030303030309908b2747261696c732e6578616d706c652e636f6dcb3fe2050b56568161cb3fe8519ec957a35ccb3fcb1275e05d991e0a0b00159909ab32352d3237204d61726368cb3fe7d8770d656825cb3fe17c55891919d2cb3fcffcb923a29c77cb3fa694467381d7dccb3fa5810624dd2f1b00af323132663266626638303030303030990500cb3fe7cb8dedc697e4cb3fe58d2373fefe75cb3fd1266947cd20c4cb3fb33333333333330000af3030323030303030306666636661339901b2476f20467572746865720a4f757473696465cb3fe5cc8ef3690301cb3fd6a71dc7e829d2cb3fdcc2b5986b366dcb3fc84e0206368bbfcb3fb725b8c8f6fefe00af3231326666636661333030303030309902b54c65617665207468650a6369747920626568696e64cb3fe6e244231f163fcb3fd6fc5325b29ee9cb3fcef24677f87b13cb3fbcc2b5986b366dcb3fa7022ae055c52400af3131326632666266383030303030309904ae506c616e20796f75722074726970cb3fe50da3daca8d51cb3fe263db99726f56cb3fc8b338f600a7efcb3fa31e22939b0f0ecb3f9e969db8f8181700af313132303735363630303030303030990ab03932204d61726b657420537472656574cb3fe78fcccd58dc9ccb3fc5b806d128b2bdcb3fc8621b93c2ad2b0a0b0015dc0028cb3fe62fab9f23619ecb3feb7c720de4ef40090acb3fe62fab9f23619fcb3fe19db8f1bef8420e0f36cb3fea2c14cc25a495131436cb3fecdc5928bc1ce4180a36cb3fe41538c9c06d891b1c36cb3fe6acdcf435c16a202136cb3fd111eb2bbe8f0c242536cb3fdc1d5fe7a5bca7292a363b2e2f36cb3fb91d36ba1f18e8330ac0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16416	32	1	language-hard-ended	1798716170393	released	editor	hard	1.8488936772703575	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0.15	uniform	8	\N	0	10.151106322729643	7762196508683931438	-4998268063095250583	\\x	\\xdc0012b76275696c74696e2d76322f746573742f70616e656c2f34cb4097700000000000cb408f4000000000000000d92576312031312033203520322030203131303920353030203331312034323020363120383030989908b170686f746f2e6578616d706c652e636f6dcb3fd175c2f6a24a9dcb3fe81b522eba6ef7cb3fc6756319eaaf66cb3fa37f6de867524fcb3f9ce2b5ca14540200af3031326635663065313030303030309901b4455645525920504943545552450a434f554e5453cb3fd3ab6d60428624cb3fd2d84be2862aa4cb3fd6ebab02b5e4cdcb3fc2cc5500619c57cb3fb3c99cd7faf56900af333132663566306531303030303030990500cb3fc37c882a042c4acb3fde119239e15258cb3fdbfd1ca5268990cb3feae3adaab0e36e0000af3030313030303030303132336333339902b84e657720776f726b0a66726f6d2074686520737472656574cb3fc81574b2a76ed2cb3fe1f558a808bc9bcb3fcf25f8f7bf2120cb3fc016c9973db2f6cb3fa9be0f5862b7f000af313132663263353732303030303030990ab03731204d61726b657420537472656574cb3fd0bccdc8eeda3ccb3fc84c6c5b47702acb3fc2ba3cafd097bf0c0d0015990500cb3fd521fbf1651c2fcb3fe4d01ab4f359c0cb3fce10e05496ff12cb3fb4e17caf1e563e0000af3030323030303030306632633537329904ae5341564520594f55522053504f54cb3fd46efe919bcf2dcb3fe85876a5103192cb3fc71b0c1a378cfecb3fa16569fa0a31cfcb3f9ac367f6d49b6500af3731323132336333333030303030309903d9484c6561726e20746f20736565206c696768742c20636f6d706f73652061206672616d650a616e64207072696e7420796f757220626573742073686f7420696e206f6e65206461792ecb3fc15ad3efec5b9acb3fe660b4f47e29fdcb3fd2e3f3687610accb3fb210b2f9cf827f270015dc0020cb3fd166c5361d57d4cb3feaef50c92af95b0b0ccb3fd166c5361d57d5cb3fd3c9da067a558210112e011516cb3fd166c5361d57d6cb3fdeb96ac0c7d5c6191a2ecb3fc442bcdb541a931e0c2ecb3fe72685d1dd236621222ecb3fe72685d1dd236525262ecb3fe39bfe4d1b6fa22a2bc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
18	18	0	language-repair	1798716170397	released	editor	repair	0.38990964804341033	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0	uniform	8	\N	0	11.61009035195659	-1888064013765392294	7081113960041274829	\\x	\\xdc0012b76275696c74696e2d76322f746573742f736c6964652f3306030000d92276312034203520302035203020333639203639322033303020323737203020353836dc00149903d9274669727374207365652077686174206973206f6e0a6f66666572207468697320736561736f6e2ecb3fdec9dca94a3ffccb3fcb53a00fa31774cb3fc2f0312670a0eccb3fb3dea0aea0228acb3f9d6fbea3e3c16400af3030303130333033663030303030309901af5475726e20610a4e6577204c656166cb3fc89a5ec665065bcb3fcaf04cbd541724cb3fd14d2a6c405d9fcb3fd2c5f92c5f92c6cb3fc0c30c30c30c3000af3631303130333033663030303030309902a9312e2042726f777365cb3fdd0010c288a346cb3fc1d2fe1ebb3fd2cb3fb7920316d45c2ccb3fa417254fdacd97cb3fa3223bea873db400af3230303062363638343030303030309903d924436f6d6520616c6f6e6720616e640a6c6561766520746865207265737420746f2075732ecb3fdee307b9166027cb3fe8c9fbb80e819fcb3fc354dd65a1219a0a0b0015990500cb3fea6a94936c9e0dcb3fc7cdb0d805831bcb3fd1bddeb0c3fd55cb3fcf46ba8e21fd790000af303030303030303030636265376563990500cb3fe0e4a9ec5cca39cb3fdddbec20287d501b1c00001b9905001dcb3fe7e87fea271c891b1c00001b9902a8352e20456e6a6f79cb3fdc825b5cb98c05cb3fe669d33bd48bb8cb3fb3a457e85ba224141500199903d92452657365727665206974206f6e6c696e650a696e20756e6465722061206d696e7574652ecb3fde6fc94854bf60cb3fdf9ee3bbf7477bcb3fc187e3a29a9e7a0a0b00159902a9362e20526576696577cb3fe80f6ba88c13ef21cb3fb8298d1a53439a141500199903d9245765207468656e2073656e6420796f750a616c6c206f66207468652064657461696c732ecb3fe8c2722c74038d24cb3fc1acfaac691eba0a0b00159903d9245069636b20746865206f7074696f6e0a7468617420737569747320796f7520626573742ecb3fe8e2e65508b3c508cb3fc2b09bf10ea07d0a0b00159905001d1a1b1c00001b9902aa342e20436f6e6669726dcb3fe832b8e673d293cb3fdade92c3835babcb3fba5e60f8cf2dd5141500199902a9322e2043686f6f7365cb3fe818e448c4026512cb3fb8c1171dd22b06141500199908b2706c616e74732e6578616d706c652e636f6dcb3feceb74b24dbe27cb3fed77cec71c4cd2cb3fbee978d4fdf3b4cb3f9f671529a485cdcb3f9742e044c5b8720015990500191f1b1c00001b9903d924416674657277617264732c2074656c6c0a757320686f7720697420616c6c2077656e742ecb3fe8be78d91de38517cb3fc18d3011b81e820a0b00159902a7332e20426f6f6bcb3fdc5fea8a79cbca2dcb3fb290d1565da04614150019990500191ecb3fccaf2e2e9a37bd1c00001bdc00500708090a0c0d0e0f111213141617180a191a1b1c1d1e1b1c1d1f1b1c202122142324250a262127142824290a2a082b0a1d1a1b1c2c2d2e142f12301431323334191f1b1c3617370a382d3914191e1b1cc0c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e7473dc0013000102030405060708090a0b0c0d0e0f10111291a5626f786573a86c616e6775616765
19	19	0	language-repair-ended	1798716170402	released	editor	repair	0.1758433054348849	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0	uniform	8	\N	0	11.824156694565115	-1888064013765392291	5594220254188046662	\\x	\\xdc0012ba6275696c74696e2d76322f746573742f72657365617263682f3403050000d9237631203320302030203520302038303520333438203139322032363420363420333238dc00129901af54686520536b790a546f6e69676874cb3fd30b09ace3b608cb3fc78ced31a3fff3cb3fdc2721014cb5bccb3fc62b0ff20c8013cb3fb51cd23bdb24a400af32303231303330336630303030303099a5436861727400cb3fe7068596f48cfdcb3fe7fae6f6eea5cacb3fd62813e1060bb7cb3fc84293474b14370000af303030306236363834653966336635990500cb3fd1f2f4d216e608cb3fe2324d84d3eb3bcb3fd9f6f74bb315bbcb3fd35fa272b9934f0000af3030313030303030306362653765639902ad342e20436f6e636c7573696f6ecb3fe4b1d752d31c22cb3fe43190e3870c15cb3fcc88928f77dda5cb3f9ab87575f3a5accb3f9972b9029ee6ec00af323032306236363834303030303030990eb84669672e20313a205265706c696573206279206d6f6e7468cb3fcfbd3ef74a0ce2cb3fe5fba3983b84f0cb3fd1ff6934224c89cb3f9893b7fe7e7bf9cb3f9234884abc81c200af30303231303330336630303030303099160010cb3fe23ae07ab1bfe20e0f0000179902aa332e20526573756c7473cb3fe40ea9afc3d888cb3fdce314ce944c5acb3fc49148888673c11718001a990eb54669672e20323a2052657475726e20766973697473cb3fe51cc8d23f71fbcb3febbbaa14786ad9cb3fcd02419c633f5f1c1d001c9905000ccb3fe7f2540110d12412130000189907b741207374756479206f66203833362076697369746f7273cb3fc8fb2835f9587fcb3fd50bc9ee26d2bdcb3fce186bbafd4454cb3f957d91495e7a1ccb3f8fd6786cb1e44f001c9905000ccb3fdfb375928fb71d12cb3fc3faaf0912a93c0000189902b9416e206576656e696e6720756e6465722074686520646f6d65cb3fd666209d0ebbb1cb3fd2d88bfc987f75cb3fd90e5841281ca0cb3f9a880f053ee8eccb3f9539a59dcbed8a00af31303231303330336630303030303099050010cb3fea4ae6bc9ce0ce122c0000189902a9322e204d6574686f64cb3fc81d84fd5f3df3cb3fe8e2b65a9f2b6dcb3fc4bf5e746efb361718001a9903d93c57652073757276657965642076697369746f72730a61742074686520646f6f722065616368207765656b0a666f7220736576656e206d6f6e7468732ecb3fd002a647fff834cb3feae0d97cc7e3b2cb3fd24776ccd83010cb3fb3d1f77aa81165cb3f9393533d17c553001c9903d93e52657475726e2076697369747320616c6d6f73740a747269706c65642c20616e6420677265770a6661737465737420617420746865207765656b656e642ecb3fe64d83bdc400e7cb3fe06fad8972de71cb3fd3440c7c43db63393a001c9902ad312e204261636b67726f756e64cb3fcc58882537ad2620cb3fcd3564c41fd99b1718001a9908b173746172732e6578616d706c652e636f6dcb3fc6fb5a6b3b509dcb3fede51fcf4425a9cb3fca18d025813493cb3f96621de32d05f4cb3f909487eaa6175f001cdc00480708090a0c0d0e0f10111213cb3fe50d92f0a205c3151617191a1b1c101e0e0f1f2021172223241c0c251213262728290c2b122ccb3fd17ea54cd1697a2e2f301032122c33343517363738393b3c3d393e203f1740414243c0c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e7473dc00100001020405060708090a0c0d0e0f101191a5626f786573a86c616e6775616765
20	20	0	language-compose	1798716170410	released	editor	compose	7.340725929463945	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0	uniform	8	\N	0	4.659274070536055	-5656449561765415627	2353303991828825780	\\x	\\xdc0012ba6275696c74696e2d76322f746573742f72657365617263682f3303040000d9237631203220322030203420302038363220323137203132302031323020313230203133dc001a9903d93f54686520737475647920636f7665727320612073696e676c6520736974652c0a616e6420616c6c20616e7377657273207765726520766f6c756e746172792ecb3fde80595252b20ecb3fdf0a7eda4f203fcb3fd5049b7e29128ccb3fa857b2077a60facb3f920812188093b000af3030303163316132373030303030309902bc4775696465642077616c6b7320666f72206576657279206c6576656ccb3fdf01e1b17a510fcb3fe04c0c18a6103bcb3fdb6d9b01c75cc9cb3fa00733df613d84cb3f99a51fcbcec8d300af3130303163316132373030303030309908b2747261696c732e6578616d706c652e636f6dcb3fe0c7ef1f02a317cb3fdf150871f8f244cb3fc86b69eabf0510cb3f97d02fcf892831cb3f91a3b1a33630bc00159902ab322e205175657374696f6ecb3fde55597c7ad981cb3fde2ee8a6a49c30cb3fc3601cb972ccc5cb3f989cefbd9b0707cb3f9770e4530d8cca00af3230306133323031613030303030309902a9352e204c696d697473cb3fe054f57c739ae8cb3fdef60b7fbd11b7cb3fbc6c14d7e6d44e191a001a990500cb3fe052607620a474cb3fdf8ce8ffea186bcb3fd984be7fbf3799cb3fbeb8a163fc57c80000af303030303030303030666362643338990500cb3fdfd85aee82408ecb3fe08eeb76042914202100001c9907b741207374756479206f66203736372076697369746f7273cb3fe023b81a658a86cb3fdef963d935c6dacb3fcfc408e28d09c1cb3f99f730318e2b56cb3f933bd7d8db169f00159902ad312e204261636b67726f756e64cb3fdf8bfce4a944aecb3fde4932a87eabf8cb3fc7c5478905572c191a001a99a5436861727400cb3fe0466d093de566cb3fe075455f67a850cb3fd66b5b63891e37cb3fccec3015919f6a0000af3030306133323031616666643233669902a9332e204d6574686f64cb3fde8a5d8c22f296cb3fe03c5b0ec3500dcb3fc0fea589036c78191a001a9902ad362e20436f6e636c7573696f6ecb3fde34bf0904fdb8cb3fe0a55c2665eba9cb3fc725e1786a2e3a191a001a9903d93e52657475726e2076697369747320616c6d6f737420747269706c65642c20616e640a67726577206661737465737420617420746865207765656b656e642ecb3fe0efe08a762562cb3fdf95ce56e48dd1cb3fd4fd651085abea0a0b00159902aa342e20526573756c7473cb3fdfd8374c80b4afcb3fdee5f58a038411cb3fc0cfc3c05d515f191a001a990eb54669672e20323a2052657475726e20766973697473cb3fe0e63066c15ca0cb3fe0c97b075217cbcb3fc79ba9a4e3513ccb3f96a37a0c1317a1cb3f90c4f21be8376e00159907af4849474820545241494c20434c5542cb3fde74fc88288d0fcb3fe0dc91cf8d448ccb3fca2c568ab45569cb3f952ed779394c19cb3f904b6aac04b0b100af373030316331613237303030303030991f00cb3fe03863f291ef6dcb3fe0b9a6d1aabbf12e2f000020990500cb3fe02c856d9e1444cb3fe0ef6bde8a1a87202100001c9903d94257652061736b6564206966206120667269656e646c792066697273742076697369740a6d616b65732061207365636f6e64206f6e65206d6f7265206c696b656c792ecb3fde75558ed31e5bcb3fe0de8ceb52a643cb3fd5a6e4210597be0a0b0015990cae2832303229203535352d30313736cb3fe05f859527acaccb3fde52f8d19f56d6cb3fc47361f2d2d3b3141500159901b2474f2046555254484552204f555453494445cb3fe0943918acdebfcb3fe00b8810e69a26cb3fe1f9ea7c20675fcb3fb00b726f99cc51cb3fb23b8dad5d50e800af343030316331613237303030303030990500cb3fde36998ea0c6f3cb3fde23cc9eb4933120cb3fd5222f2fa49ce200001c9903d9414c6974746c65206973206b6e6f776e2061626f75742077687920736f6d650a76697369746f72732072657475726e20616e64206f746865727320646f206e6f742ecb3fe0e6dfa096eb51cb3fe0d996cc2e8cbacb3fd5d5c5e9abb2d60a0b0015990500cb3fe046d6b60f7543cb3fe0bdad2f4d6dfc205700001c990eb84669672e20313a205265706c696573206279206d6f6e7468cb3fdf98b55849bdfbcb3fe0cd80a645c24ecb3fcd4b3d558cda6d3f400015990500cb3fe0aa7a8632c02fcb3fde2f1bb75f4caf202100001cdc0068cb3fe666f3c417ad5fcb3fdfa462e6a2416b090acb3fd37326c624b206cb3fc7095eab00ac560e0fcb3fea146620079d8dcb3fed5568584173851314cb3fc8422403718708cb3fdcbb52dc32f1421819cb3fe2ec8e320bd601691d19cb3fe6c0a3bd6fb049cb3fd5b088c817af7a2021cb3fd27eb885209f6ecb3fde9024b2b000432021cb3fcb5ab6fbc88c24cb3fcc26bb26fe493d2627cb3fca74b96b3acc3bcb3fd3dbb6f19aa07a2b196dcb3fe71cc7db13a9fe2e2fcb3fc711686b39d6e2cb3fe2cd776365a1053219cb3fe40a89139aae83753519cb3fe6652628aed3b6cb3fd6c4c6fc09f0a2380acb3fe33fc55c9912e7723b19cb3fe419421929d2e4cb3feb64327bfb93393e3fcb3fc88eddcfdc31f8674344cb3fe6c0a3bd6fb04a732e2f6b6e2021cb3fd21c7ce3dedc31634c0acb3fe0381d93feaa0b674f14cb3fd7b643c1616b00cb3fbf11312c6afe1b52536dcb3fe714e2044d8a412057cb3fd233edc831e9be785a0a6bcb3fe714e2044d8a412057cb3fcd37b4517e8ddc7b5f3f6d6c2021c0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16417	33	1	language-compose-ended	1798716170415	released	editor	compose	6.958767645960889	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	4	0	uniform	8	\N	0	5.041232354039111	-5656449561765415630	7026541584054252441	\\x	\\xdc0012b76275696c74696e2d76322f746573742f736c6964652f3406030000d92576312039203220302036203020313532352037323120313939203139392031393920313032dc00109903d92452657365727665206974206f6e6c696e650a696e20756e6465722061206d696e7574652ecb3fe0017fc673b1e1cb3fdede66f56c9571cb3fc5242070b8cfc0cb3fb7f62b6ae7d566cb3fa1bfd44f30782600af3030326661663266663030303030309902a9312e2042726f777365cb3fe03a10d103b7d5cb3fdfcfb05f359107cb3fbc6ca89fc6da44cb3fa83a53b8e4b87ccb3fa712fa66f235cb00af3230326666396562353030303030309901ae5448524545204f4e0a5448524545cb3fde77e62c942610cb3fdf9d1d3ec6aa12cb3fd181e5e4651c7bcb3fd2c28556ecedd0cb3fc55168fa0d3cc900af3431326661663266663030303030309903d9274669727374207365652077686174206973206f6e0a6f66666572207468697320736561736f6e2ecb3fdeed976d714651cb3fe084ed74ba9058cb3fc6d6a161e4f7650a0b0015990500cb3fdfde01b6f6b3aecb3fe033af2ccc2aaecb3fd0d3193317b98ccb3fd798d5a220e0350000af303031303030303030336632363637990500cb3fe05f857920c6d6cb3fdf10a1f46f48f11b1c00001b9907ae444f574e544f574e20484f4f5053cb3fe04d9f55f30befcb3fe03d302a3d693ccb3fc1b0beca7bed83cb3f9b9fea1fbf36edcb3f953fef2c1cef2c00af3730326661663266663030303030309908b1686f6f70732e6578616d706c652e636f6dcb3fde415426c4f798cb3fe08dbe217a2545cb3fbf0af7da7fb443cb3f9f671529a485cdcb3f9742e044c5b87100159902b04f70656e20746f20616c6c2061676573cb3fde2e6bb528cbf2cb3fdf4ce08b313c03cb3fc138ef34d6a161cb3fa3a06d3a06d3a02700af3131326661663266663030303030309903d924436f6d6520616c6f6e6720616e640a6c6561766520746865207265737420746f2075732ecb3fdf4139bd8e4556cb3fe0ecaa6eb79b19cb3fc750092ccf6be30a0b00159902a9322e2043686f6f7365cb3fdf6e9fdfa60707cb3fe06c473e326168cb3fbdda272862f5970f1000179903d9245069636b20746865206f7074696f6e0a7468617420737569747320796f7520626573742ecb3fe0c34fe07c4151cb3fe06ec3c98abdafcb3fc689f40a2877ef0a0b00159902a7332e20426f6f6bcb3fe0c14fef8bf54acb3fe04e7acdfa07d7cb3fb6639d5e4a38320f1000179902a8342e20456e6a6f79cb3fe0609821796955cb3fde866192f6aeb5cb3fb7f255f3519bd30f100017990500cb3fe07b948d374b89cb3fe0cfa533863bdf1b1c00001b990500cb3fdf2ecabb855bcbcb3fde48263ce4af9a1b1c00001bdc0040cb3fc2f3d7ccb879c2cb3fe678848b053a97090acb3fbef9e3789b90e5cb3fca6811f06028750e0fcb3fe96dff97aee263cb3fccc7afe557e6df1314cb3fc3cd18454e8d94cb3fd2eed7068d15e5180acb3fdd695dc235b3dacb3fe5689913e1a5f71b1ccb3fc676012333e5a4cb3fd0cf001845eca21b1ccb3fbcf68eaab445b4cb3fed011907beafa52122cb3feca6968650f9b5cb3fed011907beafa42627cb3fe96dff97aee262cb3fda1b1eb6b5df132b2ccb3fdc334345fda4f0412f0acb3fda1a85dfd628ab43320fcb3fdc01bdfd53e7f347350acb3fbbf55dd7dd3fdccb3fe39b1d83d6b9c2380fcb3fd95d8bb933fd72563b0f484b1b1c4a491b1cc0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16418	34	1	vision-medium	1798716170421	released	editor	medium	1.6163092591347912	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	3	0.1	uniform	8	\N	0	10.383690740865209	-8793230255140701935	-7955413427425560012	\\x	\\xdc0012b76275696c74696e2d76322f746573742f70616e656c2f3306030000d924763120342031203520302030203134333120353430203432322034373220333620363939959907b054484520504f5454494e472053484544cb3fbabe9ab888ad53cb3fbf471177de67b7cb3fcb53806d6c3104cb3fa5df17dc71af4dcb3fa0d2fea99286d800af373031323532303163303030303030990500cb3fcad741c89658f7cb3fe0fd7da77ee0c4cb3fdcf40f1ca09a39cb3feaf7f72f2d28730000af3030313030303030306662663365349902ba4561737920706c616e74730a666f7220657665727920726f6f6dcb3fd22f32aea5d28ccb3fe40b70180506b5cb3fd04162146c3615cb3fc4356fc9d31c0bcb3fb02abfd4a8e33d00af3130316332336231653030303030309901af5475726e20610a4e6577204c656166cb3fc6590b11ef3bebcb3fd3b2868d844d68cb3fd7c2277dfff6cacb3fd49460c5d72edecb3fc39980bc6b699600af323031323532303163303030303030990dab23706c616e747364617973cb3fc5812cff1b2090cb3fe8ad3565db1cdacb3fbd84a8b6bb258ecb3fa88e4d597432c4cb3fa2308525d1550300af303031323532303163303030303030dc0014cb3fc75cf9e21d08f5cb3fc6083b0c8a5ce2090acb3fd0bab094b3739e010e0fcb3fc9f49bbfd32689cb3fe5930caf661d9a121321cb3fd9c0d4620a44c81718cb3fc11463d915b9d6cb3fea687790f554a91c1da967656e657261746564c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a6766973696f6e
16419	35	1	vision-medium-ended	1798716170425	released	editor	medium	1.7763283409923378	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	4	0.1	uniform	8	\N	0	10.223671659007662	-8793230255140701930	-8523080326249016537	\\x	\\xdc0012b76275696c74696e2d76322f746573742f73706c69742f3403030000d926763120302031203320392036343520383139203534302032313720323137203231372037313397990500cb3fc9dfea2be32e61cb3fe61a750f0a75a7cb3fd13bf77bb9368acb3fb33333333333330000af3030303030303030306362663035619909ad3236204a756c792c203720706dcb3fca3c776c8317d4cb3fd360c89fe073f0cb3fcd4c985f06f695cb3fa815a07b352a85cb3fa5810624dd2f1b00af363030663466346630303030303030990aaf353620486172626f757220526f6164cb3fb570aa8b2b1bedcb3fb01f75404628f4cb3fc8bcc22f2d0d84cb3fa0980fc69a3f20cb3f98956cb472bc5500af3030306634663466303030303030309903d93a5461737465206265616e732066726f6d20736978206661726d7320616e640a6c6561726e20746f2062726577207468656d20617420686f6d652ecb3fcb4992e9265844cb3fe66934cbd344fbcb3fd9df010aba7a0acb3fb2c704e2a01ec5cb3f9bd1827f261a9e00189908b2636f666665652e6578616d706c652e636f6dcb3fda29e55e35716acb3fbaa82ea5dc6a28cb3fcd87f9f11558a3131400189901b1526f61737465640a54686973205765656bcb3fd45851f17bab5dcb3fdb255edc7446a3cb3fdb270fe4744775cb3fcb856b9e93f9a9cb3fb8928dcd96680d00af3630306362663035613030303030309904ab4f72646572206168656164cb3fcdd6e44fda89cbcb3fe8c914ad778607cb3fc8de555dd8d37acb3fa49624c2ab03d5cb3fa0781d6888cfde00af313130313731383163303030303030dc001ccb3fc9cbed2b31eaabcb3fe7fd1ecb557c95090acb3fc73641defc2f6acb3fd401d20d2de5da0d0ecb3fc4ee56c70f3ae2cb3fb545ef5097f8091213cb3fd1377b5d199715cb3fe4ae1d46bab92b1718cb3fda9b34fc546fd02c1c13cb3fd1db82c9f67dcbcb3fde4343030153801f2027cb3fe7fd1ecb557c942425a967656e657261746564c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a6766973696f6e
21	21	0	vision-repair	1798716170435	released	editor	repair	0.38990964804341033	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	3	0	uniform	8	\N	0	11.61009035195659	-50510400360802797	-943325024563712630	\\x	\\xdc0012b76275696c74696e2d76322f746573742f736c6964652f3306030000d92276312034203520302035203020333639203639322033303020323737203020353836dc00149903d9274669727374207365652077686174206973206f6e0a6f66666572207468697320736561736f6e2ecb3fdec9dca94a3ffccb3fcb53a00fa31774cb3fc2f0312670a0eccb3fb3dea0aea0228acb3f9d6fbea3e3c16400af3030303130333033663030303030309901af5475726e20610a4e6577204c656166cb3fc89a5ec665065bcb3fcaf04cbd541724cb3fd14d2a6c405d9fcb3fd2c5f92c5f92c6cb3fc0c30c30c30c3000af3631303130333033663030303030309902a9312e2042726f777365cb3fdd0010c288a346cb3fc1d2fe1ebb3fd2cb3fb7920316d45c2ccb3fa417254fdacd97cb3fa3223bea873db400af3230303062363638343030303030309903d924436f6d6520616c6f6e6720616e640a6c6561766520746865207265737420746f2075732ecb3fdee307b9166027cb3fe8c9fbb80e819fcb3fc354dd65a1219a0a0b0015990500cb3fea6a94936c9e0dcb3fc7cdb0d805831bcb3fd1bddeb0c3fd55cb3fcf46ba8e21fd790000af303030303030303030636265376563990500cb3fe0e4a9ec5cca39cb3fdddbec20287d501b1c00001b9905001dcb3fe7e87fea271c891b1c00001b9902a8352e20456e6a6f79cb3fdc825b5cb98c05cb3fe669d33bd48bb8cb3fb3a457e85ba224141500199903d92452657365727665206974206f6e6c696e650a696e20756e6465722061206d696e7574652ecb3fde6fc94854bf60cb3fdf9ee3bbf7477bcb3fc187e3a29a9e7a0a0b00159902a9362e20526576696577cb3fe80f6ba88c13ef21cb3fb8298d1a53439a141500199903d9245765207468656e2073656e6420796f750a616c6c206f66207468652064657461696c732ecb3fe8c2722c74038d24cb3fc1acfaac691eba0a0b00159903d9245069636b20746865206f7074696f6e0a7468617420737569747320796f7520626573742ecb3fe8e2e65508b3c508cb3fc2b09bf10ea07d0a0b00159905001d1a1b1c00001b9902aa342e20436f6e6669726dcb3fe832b8e673d293cb3fdade92c3835babcb3fba5e60f8cf2dd5141500199902a9322e2043686f6f7365cb3fe818e448c4026512cb3fb8c1171dd22b06141500199908b2706c616e74732e6578616d706c652e636f6dcb3feceb74b24dbe27cb3fed77cec71c4cd2cb3fbee978d4fdf3b4cb3f9f671529a485cdcb3f9742e044c5b8720015990500191f1b1c00001b9903d924416674657277617264732c2074656c6c0a757320686f7720697420616c6c2077656e742ecb3fe8be78d91de38517cb3fc18d3011b81e820a0b00159902a7332e20426f6f6bcb3fdc5fea8a79cbca2dcb3fb290d1565da04614150019990500191ecb3fccaf2e2e9a37bd1c00001bdc00500708090a0c0d0e0f111213141617180a191a1b1c1d1e1b1c1d1f1b1c202122142324250a262127142824290a2a082b0a1d1a1b1c2c2d2e142f12301431323334191f1b1c3617370a382d3914191e1b1ca967656e657261746564c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e7473dc0013000102030405060708090a0b0c0d0e0f10111291a5626f786573a6766973696f6e
16420	36	1	vision-repair-ended	1798716170439	released	editor	repair	0.35564013390469285	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	4	0	uniform	8	\N	0	11.644359866095307	-50510400360802796	1867879560098513557	\\x	\\xdc0012ba6275696c74696e2d76322f746573742f72657365617263682f3403050000d9237631203320302030203520302038303520333438203139322032363420363420333238dc00129901af54686520536b790a546f6e69676874cb3fd30b09ace3b608cb3fc78ced31a3fff3cb3fdc2721014cb5bccb3fc62b0ff20c8013cb3fb51cd23bdb24a400af32303231303330336630303030303099a5436861727400cb3fe7068596f48cfdcb3fe7fae6f6eea5cacb3fd62813e1060bb7cb3fc84293474b14370000af303030306236363834653966336635990500cb3fd1f2f4d216e608cb3fe2324d84d3eb3bcb3fd9f6f74bb315bbcb3fd35fa272b9934f0000af3030313030303030306362653765639902ad342e20436f6e636c7573696f6ecb3fe50d92f0a205c3cb3fe43190e3870c15cb3fcc88928f77dda5cb3f9ab87575f3a5accb3f9972b9029ee6ec00af323032306236363834303030303030990eb84669672e20313a205265706c696573206279206d6f6e7468cb3fcfbd3ef74a0ce2cb3fe5fba3983b84f0cb3fd1ff6934224c89cb3f9893b7fe7e7bf9cb3f9234884abc81c200af30303231303330336630303030303099160010cb3fe23ae07ab1bfe20e0f0000179902aa332e20526573756c7473cb3fe40ea9afc3d888cb3fdce314ce944c5acb3fc49148888673c11718001a990eb54669672e20323a2052657475726e20766973697473cb3fe579985ee8aca0cb3febbbaa14786ad9cb3fcd02419c633f5f1c1d001c9905000ccb3fe7f2540110d12412130000189907b741207374756479206f66203833362076697369746f7273cb3fe6338f0e6408b4cb3fd50bc9ee26d2bdcb3fce186bbafd4454cb3f957d91495e7a1ccb3f8fd6786cb1e44f001c9905000ccb3fdfb375928fb71d12cb3fc3faaf0912a93c0000189902b9416e206576656e696e6720756e6465722074686520646f6d65cb3fd17ea54cd1697acb3fd2d88bfc987f75cb3fd90e5841281ca0cb3f9a880f053ee8eccb3f9539a59dcbed8a00af31303231303330336630303030303099050010cb3fea4ae6bc9ce0ce122c0000189902a9322e204d6574686f64cb3fc81d84fd5f3df3cb3fe8e2b65a9f2b6dcb3fc4bf5e746efb361718001a9903d93c57652073757276657965642076697369746f72730a61742074686520646f6f722065616368207765656b0a666f7220736576656e206d6f6e7468732ecb3fd002a647fff834cb3feae0d97cc7e3b2cb3fd24776ccd83010cb3fb3d1f77aa81165cb3f9393533d17c553001c9903d93e52657475726e2076697369747320616c6d6f73740a747269706c65642c20616e6420677265770a6661737465737420617420746865207765656b656e642ecb3fe64d83bdc400e7cb3fe06fad8972de71cb3fd3440c7c43db63393a001c9902ad312e204261636b67726f756e64cb3fcc58882537ad2620cb3fcd3564c41fd99b1718001a9908b173746172732e6578616d706c652e636f6dcb3fc6fb5a6b3b509dcb3fede51fcf4425a9cb3fca18d025813493cb3f96621de32d05f4cb3f909487eaa6175f001cdc00480708090a0c0d0e0f1011121314151617191a1b1c101e0e0f1f202117cb3fe51cc8d23f71fb23241c0c251213cb3fc8fb2835f9587f2728290c2b122c2d2e2f301032122c33343517363738393b3c3d393e203f1740414243a967656e657261746564c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e7473dc001000010203040506080a0b0c0d0e0f101191a5626f786573a6766973696f6e
16421	37	1	picture-easy	1798716170444	released	editor	easy	1.5500511362791674	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	3	0.05	uniform	8	\N	0	10.449948863720833	1194752571812566373	-1520986297443039374	\\x	\\xdc0012b66275696c74696e2d76322f746573742f6d656e752f3306030000d923763120362031203020302030203532302035343020343338203435392037322032343894990bae5065707065726f6e692020243131cb3fe2c117b4533661cb3fe4e599807b779acb3fc6a6f3f52fc266cb3faf559b3d07c84ccb3fa735ee402bb0d000af303032323532303163303030303030990baf4d6172676865726974612020243130cb3fe35f2beaef7a87cb3fe35aafbba04425cb3fc838088509bf9d0a0b0015990bac4d6172696e61726120202439cb3fe4e7aa8eb1ba87cb3fde83c773047eb3cb3fc37414a4d2b2c00a0b00159901ad4d41444520544f205348415245cb3fe68500f8514408cb3fd405a9d6442331cb3fdaf273d35f9454cb3fc19a2825d55369cb3fc400a1fc726a6c00af343032633233623165303030303030dc0010cb3fe400cd450e4caacb3fe5b22fca8edcbb090acb3fe432efd7098c50cb3fe2dbf0e7e0d3c30e0acb3fe39a715b02aab5cb3fe005b20532cacc110acb3fe7e88bbb403972cb3fd70cd0c0871ee11415a967656e657261746564c400c40090c3c0c09092a56272696566a573636f7265a770696374757265
16422	38	1	picture-easy-ended	1798716170448	released	editor	easy	0.9800846202677658	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	4	0.05	uniform	8	\N	0	11.019915379732234	1194752571812566370	2301459929390467324	\\x	\\xdc0012b86275696c74696e2d76322f746573742f636f6c756d6e2f34cb4097700000000000cb408f4000000000000000d9237631203020302030203120302031313033203435382033323720333838203020383831949903d94f576520726f617374206576657279204d6f6e64617920616e64206772696e6420746f206f726465722c0a736f2065616368206375702074617374657320746865207761792069742073686f756c642ecb3fd0bac3e72dac5ccb3fe3bc17eecfce8ccb3fdb75045bdcda1dcb3fb5db94c4695dc1cb3fa030dff9c94eed00af303030663766346563303030303030990dab23636f6666656564617973cb3fbe551be4193296cb3fecf334dc693057cb3fbec3b8e48d215ccb3fa502ddaea80cdbcb3f9f20b0b6e6001400159901af4265747465720a4d6f726e696e6773cb3fc2ed21d9a4d0a2cb3fdc533e60004a26cb3fd2119da83bca59cb3fcf74e2b81dcfb2cb3fbc1613921a9e0300af3630306637663465633030303030309902b5596f7572207461626c652069732077616974696e67cb3fcb3ffb58433503cb3fd2b0852d554ac3cb3fd8dc284ea3c337cb3fb2da34d3d68694cb3fae29ee1fbda42100af313030666362383333303030303030dc0010cb3fd0b5c4a7015b6ecb3fe4ad6cccf552030b0ccb3fbb4ee656924a2ccb3fed1b7737bc8cd11011cb3fc808229a61a718cb3fdcf80da20a84091516cb3fced2ad40c99ff6cb3fd0f56da83cbef31a1ba967656e657261746564c400c40090c3c0c09092a56272696566a573636f7265a770696374757265
22	22	0	picture-repair	1798716170453	released	editor	repair	0.38990964804341033	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	3	0	uniform	8	\N	0	11.61009035195659	1389493323259209524	-6569562419222208178	\\x	\\xdc0012b76275696c74696e2d76322f746573742f736c6964652f3306030000d92276312034203520302035203020333639203639322033303020323737203020353836dc00149903d9274669727374207365652077686174206973206f6e0a6f66666572207468697320736561736f6e2ecb3fdec9dca94a3ffccb3fcb53a00fa31774cb3fc2f0312670a0eccb3fb3dea0aea0228acb3f9d6fbea3e3c16400af3030303130333033663030303030309901af5475726e20610a4e6577204c656166cb3fc89a5ec665065bcb3fcaf04cbd541724cb3fd14d2a6c405d9fcb3fd2c5f92c5f92c6cb3fc0c30c30c30c3000af3631303130333033663030303030309902a9312e2042726f777365cb3fdd0010c288a346cb3fc1d2fe1ebb3fd2cb3fb7920316d45c2ccb3fa417254fdacd97cb3fa3223bea873db400af3230303062363638343030303030309903d924436f6d6520616c6f6e6720616e640a6c6561766520746865207265737420746f2075732ecb3fdee307b9166027cb3fe8c9fbb80e819fcb3fc354dd65a1219a0a0b0015990500cb3fea6a94936c9e0dcb3fc7cdb0d805831bcb3fd1bddeb0c3fd55cb3fcf46ba8e21fd790000af303030303030303030636265376563990500cb3fe0e4a9ec5cca39cb3fdddbec20287d501b1c00001b9905001dcb3fe7e87fea271c891b1c00001b9902a8352e20456e6a6f79cb3fdc825b5cb98c05cb3fe669d33bd48bb8cb3fb3a457e85ba224141500199903d92452657365727665206974206f6e6c696e650a696e20756e6465722061206d696e7574652ecb3fde6fc94854bf60cb3fdf9ee3bbf7477bcb3fc187e3a29a9e7a0a0b00159902a9362e20526576696577cb3fe80f6ba88c13ef21cb3fb8298d1a53439a141500199903d9245765207468656e2073656e6420796f750a616c6c206f66207468652064657461696c732ecb3fe8c2722c74038d24cb3fc1acfaac691eba0a0b00159903d9245069636b20746865206f7074696f6e0a7468617420737569747320796f7520626573742ecb3fe8e2e65508b3c508cb3fc2b09bf10ea07d0a0b00159905001d1a1b1c00001b9902aa342e20436f6e6669726dcb3fe832b8e673d293cb3fdade92c3835babcb3fba5e60f8cf2dd5141500199902a9322e2043686f6f7365cb3fe818e448c4026512cb3fb8c1171dd22b06141500199908b2706c616e74732e6578616d706c652e636f6dcb3feceb74b24dbe27cb3fed77cec71c4cd2cb3fbee978d4fdf3b4cb3f9f671529a485cdcb3f9742e044c5b8720015990500191f1b1c00001b9903d924416674657277617264732c2074656c6c0a757320686f7720697420616c6c2077656e742ecb3fe8be78d91de38517cb3fc18d3011b81e820a0b00159902a7332e20426f6f6bcb3fdc5fea8a79cbca2dcb3fb290d1565da04614150019990500191ecb3fccaf2e2e9a37bd1c00001bdc00500708090a0c0d0e0f111213141617180a191a1b1c1d1e1b1c1d1f1b1c202122142324250a262127142824290a2a082b0a1d1a1b1c2c2d2e142f12301431323334191f1b1c3617370a382d3914191e1b1ca967656e657261746564c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e7473dc0013000102030405060708090a0b0c0d0e0f10111290a770696374757265
23	23	0	picture-repair-ended	1798716170458	released	editor	repair	0.35564013390469285	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	test	4	0	uniform	8	\N	0	11.644359866095307	1389493323259209523	7224450310245199385	\\x	\\xdc0012ba6275696c74696e2d76322f746573742f72657365617263682f3403050000d9237631203320302030203520302038303520333438203139322032363420363420333238dc00129901af54686520536b790a546f6e69676874cb3fd30b09ace3b608cb3fc78ced31a3fff3cb3fdc2721014cb5bccb3fc62b0ff20c8013cb3fb51cd23bdb24a400af32303231303330336630303030303099a5436861727400cb3fe7068596f48cfdcb3fe7fae6f6eea5cacb3fd62813e1060bb7cb3fc84293474b14370000af303030306236363834653966336635990500cb3fd1f2f4d216e608cb3fe2324d84d3eb3bcb3fd9f6f74bb315bbcb3fd35fa272b9934f0000af3030313030303030306362653765639902ad342e20436f6e636c7573696f6ecb3fe50d92f0a205c3cb3fe43190e3870c15cb3fcc88928f77dda5cb3f9ab87575f3a5accb3f9972b9029ee6ec00af323032306236363834303030303030990eb84669672e20313a205265706c696573206279206d6f6e7468cb3fcfbd3ef74a0ce2cb3fe5fba3983b84f0cb3fd1ff6934224c89cb3f9893b7fe7e7bf9cb3f9234884abc81c200af30303231303330336630303030303099160010cb3fe23ae07ab1bfe20e0f0000179902aa332e20526573756c7473cb3fe40ea9afc3d888cb3fdce314ce944c5acb3fc49148888673c11718001a990eb54669672e20323a2052657475726e20766973697473cb3fe579985ee8aca0cb3febbbaa14786ad9cb3fcd02419c633f5f1c1d001c9905000ccb3fe7f2540110d12412130000189907b741207374756479206f66203833362076697369746f7273cb3fe6338f0e6408b4cb3fd50bc9ee26d2bdcb3fce186bbafd4454cb3f957d91495e7a1ccb3f8fd6786cb1e44f001c9905000ccb3fdfb375928fb71d12cb3fc3faaf0912a93c0000189902b9416e206576656e696e6720756e6465722074686520646f6d65cb3fd17ea54cd1697acb3fd2d88bfc987f75cb3fd90e5841281ca0cb3f9a880f053ee8eccb3f9539a59dcbed8a00af31303231303330336630303030303099050010cb3fea4ae6bc9ce0ce122c0000189902a9322e204d6574686f64cb3fc81d84fd5f3df3cb3fe8e2b65a9f2b6dcb3fc4bf5e746efb361718001a9903d93c57652073757276657965642076697369746f72730a61742074686520646f6f722065616368207765656b0a666f7220736576656e206d6f6e7468732ecb3fd002a647fff834cb3feae0d97cc7e3b2cb3fd24776ccd83010cb3fb3d1f77aa81165cb3f9393533d17c553001c9903d93e52657475726e2076697369747320616c6d6f73740a747269706c65642c20616e6420677265770a6661737465737420617420746865207765656b656e642ecb3fe64d83bdc400e7cb3fe06fad8972de71cb3fd3440c7c43db63393a001c9902ad312e204261636b67726f756e64cb3fcc58882537ad2620cb3fcd3564c41fd99b1718001a9908b173746172732e6578616d706c652e636f6dcb3fc6fb5a6b3b509dcb3fede51fcf4425a9cb3fca18d025813493cb3f96621de32d05f4cb3f909487eaa6175f001cdc00480708090a0c0d0e0f1011121314151617191a1b1c101e0e0f1f202117cb3fe51cc8d23f71fb23241c0c251213cb3fc8fb2835f9587f2728290c2b122c2d2e2f301032122c33343517363738393b3c3d393e203f1740414243a967656e657261746564c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e7473dc001000010203040506080a0b0c0d0e0f101190a770696374757265
16423	39	1	picture-drawn	1798716170467	released	\N	easy	1.8270857366101563	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	train	3	0.05	uniform	8	\N	0	10.172914263389844	-6664789167399097226	4763475008974921072	\\x	\\xdc0012b96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819a967656e657261746564c400c40090c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572c09092a56272696566a573636f7265a770696374757265
16424	40	1	out-of-steps	1798716170473	released	\N	repair	0.057495920178276094	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0	uniform	8	\N	0	11.942504079821724	-8916719736740283553	6977083909456858605	\\x	\\xdc0012ba6275696c74696e2d76322f747261696e2f6c616e64696e672f3306030000d92376312036203520302035203020313238322035383820353537203431312030203433379999aa4d656e75204974656d73aa436f6e74616374207573cb3fed20339bd9cb82cb3fb8a2d1e024c02ccb3fb8605681ecd4abcb3fa47ae147ae147bcb3fa0624dd2f1a9fc00af3130303130333033663030303030309903d9445069636b20796f757220746f7070696e677320616e640a77652077696c6c206861766520697420617420796f75720a646f6f7220696e2068616c6620616e20686f75722ecb3fc3b06afd6fcb83cb3fe4ef3ae96e39e3cb3fcc929e1aa45d69cb3fc2fa6ae72fc521cb3fa2be6fe77e315000af3030303130333033663030303030309914aa4f757220707269636573cb3fe8ba130365083208cb3fb74538ef34d6a10a0b00169914a4486f6d65cb3fe04cedc1c550ed08cb3faa2c669057d1790a0b00169914aa5768617420776520646fcb3fe43208355ce52208cb3fba7ef9db22d0e60a0b00169907ae425249434b204f56454e20434f2ecb3fc0d33a6a77acad08cb3fc6d83cf4b41fbccb3fa5b464d4432e15cb3fa0b2262d1ffc1000af373030313033303366303030303030990500cb3fc47800cab9682ccb3fea2b7dfd9ad3c5cb3fce21c9b53796bacb3fb999999999999a0000af3030303030303030303062363638349901b1484f542046524f4d0a544845204f56454ecb3fc98cd44e388e46cb3fd8c7ca516e8a94cb3fd303d296f7a2b9cb3fd3a2b1188fd13fcb3fc650265617cadf00af3430303130333033663030303030309904ac4f52444552204f4e4c494e451bcb3fea2b7dfd9ad3c6cb3fc6ee9682046386cb3fa85df7e0240ce71000af373130653966336635303030303030dc00240708090a0c0d0e0f1108120a1308140a1508160a170818191b1c1d1ecb3fc86aee87153f872021221b242526c0c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e747398000102030405060891a5626f786573a86c616e6775616765
16425	41	1	only-boxes	1798716170489	released	\N	custom	1.8270857366101563	standard-v2	t	4	4	4	4	4	4	vlm	builtin-v2	train	3	0.05	uniform	500	\N	0	10.172914263389844	-2240105852277386234	-5633521052283909153	\\x	\\xdc0012b96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819a967656e657261746564c400c40090c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572c09091a5626f786573c0
16426	42	1	no-boxes	1798716170496	released	\N	custom	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	500	\N	0	10.199775989072789	-952445826812801444	1217619913222058249	\\x	\\xdc0012b96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0c09093a56272696566a764656665637473a573636f7265c0
16427	43	1	repair-shown	1798716170502	released	\N	custom	0.057495920178276094	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0	uniform	100	\N	0	11.942504079821724	-225304616650175926	2552459448385921604	\\x	\\xdc0012ba6275696c74696e2d76322f747261696e2f6c616e64696e672f3306030000d92376312036203520302035203020313238322035383820353537203431312030203433379999aa4d656e75204974656d73aa436f6e74616374207573cb3fed20339bd9cb82cb3fb8a2d1e024c02ccb3fb8605681ecd4abcb3fa47ae147ae147bcb3fa0624dd2f1a9fc00af3130303130333033663030303030309903d9445069636b20796f757220746f7070696e677320616e640a77652077696c6c206861766520697420617420796f75720a646f6f7220696e2068616c6620616e20686f75722ecb3fc3b06afd6fcb83cb3fe4ef3ae96e39e3cb3fcc929e1aa45d69cb3fc2fa6ae72fc521cb3fa2be6fe77e315000af3030303130333033663030303030309914aa4f757220707269636573cb3fe8ba130365083208cb3fb74538ef34d6a10a0b00169914a4486f6d65cb3fe04cedc1c550ed08cb3faa2c669057d1790a0b00169914aa5768617420776520646fcb3fe43208355ce52208cb3fba7ef9db22d0e60a0b00169907ae425249434b204f56454e20434f2ecb3fc0d33a6a77acad08cb3fc6d83cf4b41fbccb3fa5b464d4432e15cb3fa0b2262d1ffc1000af373030313033303366303030303030990500cb3fc47800cab9682ccb3fea2b7dfd9ad3c5cb3fce21c9b53796bacb3fb999999999999a0000af3030303030303030303062363638349901b1484f542046524f4d0a544845204f56454ecb3fc98cd44e388e46cb3fd8c7ca516e8a94cb3fd303d296f7a2b9cb3fd3a2b1188fd13fcb3fc650265617cadf00af3430303130333033663030303030309904ac4f52444552204f4e4c494e451bcb3fea2b7dfd9ad3c6cb3fc6ee9682046386cb3fa85df7e0240ce71000af373130653966336635303030303030dc00240708090a0c0d0e0f1108120a1308140a1508160a170818191b1c1d1ecb3fc86aee87153f872021221b242526c0c400c40090c3c0c09182a46b696e64a473746179a8656c656d656e747398000102030405060894a5626f786573a56272696566a764656665637473a573636f7265c0
16429	45	1	imported-compose	1798716170571	released	\N	custom	4.92209189331302	standard-v2	t	4	4	4	4	4	4	llm	imported	train	3	0	uniform	500	\N	0	7.07790810668698	-4629430807111784777	3379877083269500114	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fde80595252b20ecb3fdf0a7eda4f203fcb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fdf01e1b17a510fcb3fe04c0c18a6103b0bcb3fb99999999999980000009b0500cb3fe0c7ef1f02a317cb3fdf150871f8f244cb3fd9999999999999cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb333333333334cb3fc33333333333340f0c000000c3dc001412170b0c12cb3fd33333333333330b0f01cb3fe800000000000012130119141516170f0cc0c400c40090c3c0b0383334336462393030666632663232649c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
16430	46	1	old-designs	1798716170579	released	\N	medium	1.869898702771355	standard-v2	t	4	4	4	4	4	4	llm	builtin-v1	train	3	0.1	uniform	100	\N	0	10.130101297228645	9074974198593829439	-4709766308871740547	\\x	\\x9eb76275696c74696e2d76312f747261696e2f6d656e752f3303030000d92576312031312034203020312030203234332035343020323735203237352032373520313532979901ae4672616d650a7468652043697479cb3fe36896467c53dbcb3fd51816ce841f72cb3fd6147ae147ae15cb3fc851eb851eb852cb3fb999999999999a00af333031663766346563303030303030990ba946696c6d207363616ecb3fe15eb40d68aca7cb3fe2591dc9f2cb3ecb3fc51ac9afe1da7acb3fa70a3d70a3d709cb3fa26e978d4fdf3b00af313031663766346563303030303030990ba3243132cb3fef6beca44e93c6cb3fdfa8071625a72bcb3fb020c49ba5e3530f1000af313031666362383333303030303030990bae46696e6520617274207072696e74cb3fe12c8dd6c683becb3fe0bd02ebd1e8b9cb3fcc8605681ecd4a0f100017990ba3243134cb3fede54d169faddfcb3fe208e7aafaac9acb3fb096bb98c7e2820f100019990baa50686f746f2077616c6bcb3fe48a5d4b8b68f1cb3fe56ce289915c60cb3fc8a71de69ad42b0f100017990ba3243136cb3fec8afaa97eaa6dcb3fe80919bdc3bc9bcb3fb0678c0053e2d50f100019dc001ccb3fe5e80167f2806ecb3fd84a6ff6d1b3f5090acb3fe3063be59cd038cb3fe15ba02273ea7a0e0fcb3fecd17a3cf0742323130fcb3fe3f3a35ca46e92cb3fe3c429d614e469160fcb3fecca1acd1e543026190fcb3fe377c66c73ef6ecb3fe62cb389b5de591c0fcb3feccd0dc6a5942c291f0fc0c400c40090c3c0
24	24	0	designer	1798716170583	released	\N	medium	2.7047351105286666	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.1	uniform	100	\N	0	9.295264889471333	-7137954503307913022	507397980804289614	\\x	\\x9eb76275696c74696e2d76322f747261696e2f73616c652f3303030000d92576312031312030203020302030203635322036303020333535203335352033353520373331959901ae4652414d45205448452043495459cb3fdf2e4871f76d36cb3fb4eab247768bb3cb3fe7aa58abb563facb3fc111f46b118711cb3fc365db90f1023600af343230323532303163303030303030990cae2832303229203535352d30313337cb3fb968cc2a273c42cb3fee696a85cfdbf2cb3fc602e86e2d021fcb3f9ff3b47ee67ef5cb3f97ab0a70f696ed00af303230323532303163303030303030990ea73235250a4f4646cb3fcf1259f380429dcb3fe6f36144a05c18cb3fb4db8c8b17f173cb3fb9abc0ab31292bcb3fad2be693fdaec800af3431336662663365343030303030309908b170686f746f2e6578616d706c652e636f6dcb3fe7b15ac37bff4bcb3fea64c5f40dff7ecb3fcb9a5b379558560f100017990500cb3fc915597c0d2acacb3fe6bfbbb0e73b2dcb3fc8aefe2e74316f1b0000af303033303030303030633233623165dc0014cb3fe2168f5a71e32ecb3fc0da0b74566ee0090acb3fc3528575e42c66cb3fed6becde50fb2e0e0fcb3fc4a8905607c40fcb3fe87afddc0172fd1314cb3fea78704959ea1f1f180f20cb3fe87afddc0172fc1b1bc0c400c40090c3c0
25	25	0	clumsy-lists	1798716170593	released	\N	easy	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	50	\N	0	10.199775989072789	-7315199170075429446	2345918521793607644	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0
26	26	0	too-new	1798716170599	released	\N	easy	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	llm	builtin-v1	train	3	0.05	uniform	50	\N	0	2.8564604187011717	-6347260436841761781	-5447453545638328561	\\x	\\x9eb86275696c74696e2d76312f747261696e2f6576656e742f3303050000d924763120313120342030203120302035343020383331203436372034303020333220313532949901ae4652414d450a5448452043495459cb3fd672173cf2121bcb3fc0d910dde22a3dcb3fe4988f6bbde35ecb3fcbcc4558f11edacb3fbd42cfbbf0565f00af3330316637663465633030303030309909a632340a534550cb3fbdfbdb2b9ae95dcb3fed011032c685b5cb3fc3362ec1c20a60cb3fbf45cca8b1ed8ecb3fb0759422e4621500af333031666362383333303030303030990ab134312053746174696f6e20537175617265cb3feb67fa2997ecd9cb3febef3224cd0b01cb3fcdc62c860faa86cb3f9b382279a48eb2cb3f942994cbe230d000af3032316637663465633030303030309908b170686f746f2e6578616d706c652e636f6dcb3fe84763afefb5facb3fec863a2a8a2419cb3fd0a2604f309bd214150019dc0010cb3fd8f1825e683eaecb3fc40b6a062fbec0090acb3fc24cfd4635bbd1cb3fec82515f0715530e0fcb3fea1ac0f5e8dd07cb3fecb300707d96731314cb3fe9aaee72deab64cb3fee09cd9faba1f11814c0c400c40090c3c0
27	27	0	designer:fork	1798716170604	released	\N	medium	2.7047351105286666	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.1	uniform	100	designer	8	9.295264889471333	-7617762718569829397	5261867614370993595	\\x	\\x9eb76275696c74696e2d76322f747261696e2f73616c652f3303030000d92576312031312030203020302030203635322036303020333535203335352033353520373331959901ae4652414d45205448452043495459cb3fdf2e4871f76d36cb3fb4eab247768bb3cb3fe7aa58abb563facb3fc111f46b118711cb3fc365db90f1023600af343230323532303163303030303030990cae2832303229203535352d30313337cb3fb968cc2a273c42cb3fee696a85cfdbf2cb3fc602e86e2d021fcb3f9ff3b47ee67ef5cb3f97ab0a70f696ed00af303230323532303163303030303030990ea73235250a4f4646cb3fcf1259f380429dcb3fe6f36144a05c18cb3fb4db8c8b17f173cb3fb9abc0ab31292bcb3fad2be693fdaec800af3431336662663365343030303030309908b170686f746f2e6578616d706c652e636f6dcb3fe7b15ac37bff4bcb3fea64c5f40dff7ecb3fcb9a5b379558560f100017990500cb3fc915597c0d2acacb3fe6bfbbb0e73b2dcb3fc8aefe2e74316f1b0000af303033303030303030633233623165dc0014cb3fe2168f5a71e32ecb3fc0da0b74566ee0090acb3fc3528575e42c66cb3fed6becde50fb2e0e0fcb3fc4a8905607c40fcb3fe87afddc0172fd1314cb3fea78704959ea1f1f180f20cb3fe87afddc0172fc1b1bc0c400c40090c3c0
16431	47	1	mended	1798716170608	released	\N	custom	0.1240310077519382	standard-v2	t	4	4	4	4	4	4	llm	\N	\N	3	0	uniform	500	\N	0	11.875968992248062	2667173889931464348	-5127694993865238817	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fdb851eb851eb85cb3fd33333333333330bcb3fb99999999999980000009b0500cb3fe0f5c28f5c28f6cb3fe800000000000009cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb3333333333340a0f0c000000c390c0c400c40090c3c0c09c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
28	28	0	locks-broken	1798716170617	released	\N	custom	0.1240310077519382	standard-v2	t	4	4	4	4	4	4	llm	\N	\N	3	0	uniform	500	\N	0	11.875968992248062	2667173889931464348	6230436020296500134	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fdb851eb851eb85cb3fd33333333333330bcb3fb99999999999980000009b0500cb3fe0f5c28f5c28f6cb3fe800000000000009cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb3333333333340a0f0c000000c390c0c400c40090c3c0c09c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
29	29	0	briefed-design	1798716170622	released	\N	custom	1.373314493152444	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0.05	uniform	500	\N	0	10.626685506847556	7905287139657817517	9054860129386047981	\\xf343df804089ad0e66ec757883df7f24da8f52b837ae024f21c9ffc6919bf4ff	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fd7f211c1657608cb3fd430b0dab213f70bcb3fb99999999999980000009b0500cb3fe14d3933af0fd2cb3fe73c31b44f748ecb3fd9999999999999cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb333333333334cb3fc33333333333340f0c000000c3dc001412170b0c12cb3fd33333333333330b0f01cb3fe800000000000012130119141516170f0ca5676976656ec410f343df804089ad0e66ec757883df7f24c410da8f52b837ae024f21c9ffc6919bf4ff90c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572c09c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
16432	48	1	briefed-record	1798716170637	released	\N	custom	1.373314493152444	standard-v2	t	4	4	4	4	4	4	llm	imported	train	3	0.05	uniform	500	\N	0	10.626685506847556	-8092785075282295567	205188519918444989	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd71a2e78236d06cb3fc000da0ae59eb1cb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fd7f211c1657608cb3fd430b0dab213f70bcb3fb99999999999980000009b0500cb3fe14d3933af0fd2cb3fe73c31b44f748ecb3fd9999999999999cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb333333333334cb3fc33333333333340f0c000000c3dc001412170b0c12cb3fd33333333333330b0f01cb3fe800000000000012130119141516170f0cc0c400c40090c3c0b0383334336462393030666632663232649c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
16433	49	1	brief-ignored	1798716170642	released	\N	custom	0.1	standard-v1	t	0.28	0.65	1.8	0.47	0.85	2.6	llm	\N	\N	3	0	uniform	500	\N	0	3.0837390747070312	-945875028504351119	-7345062282218593293	\\x	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fdb851eb851eb85cb3fd33333333333330bcb3fb99999999999980000009b0500cb3fe0f5c28f5c28f6cb3fe800000000000009cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb3333333333340a0f0c000000c390c0c400c40090c3c0c09c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
30	30	0	1546e31904118305278e505b	1798716170716	solved	solver	easy	1.1560348519453463	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	0	0.05	uniform	50	\N	0	10.843965148054654	6521880912844094353	468419123897593835	\\x	\\xdc0012b86275696c74696e2d76322f746573742f636f6c756d6e2f3003030000d924763120392034203020312030203239322036333120323339203233392032333920313630949902b04f70656e20746f20616c6c2061676573cb3fe7bd3e28233affcb3fe02cb9e34c76bbcb3fd25a9894e75c1bcb3fa787d74f4fffeecb3fa2d312a5d9998b00af3132316663623833333030303030309903d93e5369676e207570207769746820796f7572207465616d206f7220636f6d650a616c6f6e6520616e642077652077696c6c2066696e6420796f75206f6e652ecb3fe7ab85cc0d553bcb3fe2d220bfb99306cb3fd8fe7ae44ba755cb3fb1fbd61ee40eaacb3f9aa47f960f7e0400af3032316637663465633030303030309904ab474554205449434b455453cb3fe82ef8cdf6ef6dcb3fe7313d522124dccb3fcdd1008d0859dbcb3fa3fae5fa37bd89cb3f9ebd130acbe88300af3732316663623833333030303030309901ae5468726565206f6e0a5468726565cb3fe7261b905a38aecb3fd631473004f282cb3fd9d21d26d36dabcb3fca73560ecc18eecb3fb930e43edac26800af323231663766346563303030303030dc0010cb3fe88fad8a22f5f5cb3fe134ab9e4ab9cd090acb3fe6e6b4f649e326cb3fe3c4fcde510faa0e0fcb3fe96c339dbbc1c0cb3fe638e693aea3731314cb3fe6b1cc65a7f190cb3fd8eb59fcb2437c1819c0c400c40090c2c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86469736372657465
16434	50	1	e17b40fffd70cb888d215924	1798716170812	solved	solver	hard	3.2287654636806504	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	0	0.15	uniform	8	\N	0	8.77123453631935	-3220748857558508220	4272187819800292910	\\x	\\xdc0012bb6275696c74696e2d76322f746573742f64617368626f6172642f3006030000d9227631203820302030203320302031323636203431322035363620333234203020313098990baa3730300a6f7264657273cb3fb05e17dd96c563cb3fe74013ed891069cb3fb4c25072085b19cb3fbd0369d0369d04cb3fa735ee402bb0d000af313131336231373330303030303030990baa3930380a766973697473cb3fdafebffe2d8342cb3fe77f54c2bd63b1cb3fb0d79d0a67620f0a0b001599a5436861727400cb3fe64d1a1ad91bc4cb3fed40ed59db5ddacb3fd20c3670fdb0e4cb3fc85af2119a07d80000af303030623732343466666163656337990500cb3fc77ffa87237ba5cb3fe640cceb7fe026cb3fc8574a40c8442a120000af303031303030303030666163656337990500cb3fdcc3c6a0ae14f3cb3fe949b5b428f00a15120000199901b04341544348205448450a425245455a45cb3fd2fba37f5eee7ccb3fd9d7768c7145ddcb3fd1ffffffffffffcb3fd1111111111111cb3fc364d9364d936500af343030623732343466303030303030990500cb3fd629b7d040e6d2cb3fe88f2ecda3e1931512000019990bab3932310a72657669657773cb3fe55d791ae75a3acb3fe9895f4af0e95acb3fb8df266ba493c90a0b0015dc0020cb3fc20c4486c8263ecb3fea57e91e83d99e090acb3fd661dafb98d6c5230e0acb3fea04ca8a2792be23111222231512cb3fe1dec9d9e6cd36231512cb3fc7e09f66640427cb3fd853d4068351471a1b242315122623210ac0c400c40090c2c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16435	51	1	71929ea82f09cf9d2fcec33a	1798716170904	solved	solver	compose	4.271370649378511	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	0	0	uniform	8	\N	0	7.728629350621489	1067027866885669643	5332454391116322072	\\x	\\xdc0012b86275696c74696e2d76322f746573742f7072696365732f3003040000d9247631203131203120302033203020373335203331312032353820323234203630203635359e990bab53747564696f2068697265cb3fdf037a5733860ccb3fdec34452cee2b8cb3fc8d0a30d7f3c0acb3fa5050ea205600acb3f9f23efc09faab800af303032336231373330303030303030990ba3243230cb3fe07616e6a877a6cb3fdedc9174e3d0d5cb3fb2e0fc8cc732b3cb3fa37675d863cab30b00af313232336231373330303030303030990bac4461726b726f6f6d20646179cb3fde835306ad6a02cb3fe09500d8ab1a72cb3fd02dab8f12f3b20a0b0015990ba3243138cb3fe045c9199e2aaccb3fde5d27eb98029dcb3fb15263c3259d5d0f0b0017990ba3243132cb3fde9ad6fc2ce54ecb3fdf93eb6f0ed5c5cb3fb107a71d57515d0f0b0017990ba946696c6d207363616ecb3fe0b4552e047e0acb3fe026c373cafedccb3fc5a6fcb3ef04b40a0b00159902a8436c617373696373cb3fdff4c5c4219ccfcb3fdf494f12d99cc9cb3fc7a8cda7d94f35cb3fa46f955668c8090f00af323032623732343466303030303030990ba3243136cb3fe0b2efd9cce901cb3fdfad62782b9fe5150f0b0017990500cb3fdfdc518bcd8e35cb3fdfc440d2387e08cb3fead7c80df1c142cb3fdebf69ee3bc7ab0000af303031303030303030666163656337990ba3243134cb3fe04f43e782f78fcb3fdf9fc0817390b4cb3fb18436dc59d0080f0b00179908b170686f746f2e6578616d706c652e636f6dcb3fdf4a623e5ca405cb3fe0adb5f0e6ff78cb3fc9b708f654ffd8cb3f97d02fcf892831cb3f91a3b1a33630bb0015990baa50686f746f2077616c6bcb3fdeba6a6e11c2d8cb3fe02762e135aa16cb3fc9661c591bd40a0a0b00159901ab474f4c44454e0a484f5552cb3fe03ace037fc8e0cb3fe05b4c5825f024cb3fd4edfa05678c53cb3fc92fe3ccbd60abcb3fbc9f25c5bfedd900af343032336231373330303030303030990bae46696e6520617274207072696e74cb3fe0ec4f68d7e6c6cb3fe06cc040c151cfcb3fcd4a9a512fc9620a0b0015dc0038cb3fcb965ee0f50e2ccb3feaab75f0014542090acb3feb066ce0a630cb3a0e0fcb3fcf5bb8e94863dacb3fe8600ab0602712120acb3feb1f566d404a203d150fcb3feb2402379d2ee1cb3fe17dc8f17ccc85180fcb3fca018bb42cf281401b0acb3fcb02742e2217c1cb3fde64bb63b75cae1e1f3ecb3fe6149f70bf08e4150f01cb3fe4eee9d0ee79cc2425cb3feb1c393bad06f5cb3fe3c934311deab5280fcb3fc72bf45f46fd66cb3fed90a8dfef5be02b2ccb3fcbe11b86c35a2c44300acb3fcf3e69e98409cfcb3fcce65fefc8ac293334cb3fcdd35a82cd54d847380ac0c400c40090c2c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
16438	54	1	after-the-checkpoint	1798716171066	released	\N	easy	1.8002240109272112	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	train	3	0.05	uniform	50	\N	0	10.199775989072789	-7315199170075429446	989406036095352096	\\x	\\x9eb96275696c74696e2d76322f747261696e2f62616e6e65722f3306030000d92576312038203520302031203020313034352034383620333631203336312033363120353635949903d94143686565722074686520666c6565742066726f6d0a74686520706965722c207468656e207374617920666f720a737570706572206279207468652077617465722ecb3fea42768b7672c2cb3fe4a2e47b2305b9cb3fcae47c1420d24bcb3fc3052f04ae1903cb3fa2c911fe4d222e00af3032306637663465633030303030309902b44e6f20657870657269656e63650a6e6565646564cb3fbd428dae055b3fcb3fe62d9791917977cb3fcad68a0483042bcb3fc10a3f3fd12738cb3fab4398661b71f300af3130306663623833333030303030309908b37361696c696e672e6578616d706c652e636f6dcb3fc5e85828884e97cb3fec766e81a45962cb3fc85cc3a9453945cb3fa87050b6a422fbcb3fa21a4ec02dbb1900af3030306637663465633030303030309901ad4c4541524e0a544f205341494ccb3fc2226da138e924cb3fd468953ecd3099cb3fd32b8727cb4c1fcb3fdae5b30c56c55fcb3fce90a88e05833100af343030663766346563303030303030dc0010cb3feb822c1c31890bcb3fe56f7ac5366ada090acb3fc1f056876af4c2cb3fe5aed8bdd209150e0fcb3fc0b37359cc0f50cb3fed3a3ccd54e4d41314cb3fc7b098acf4becccb3fd76fbc29102c491819c0c400c40090c3c0
16437	53	1	pruned:fork	1798716170969	released	\N	custom	0.1388181400973707	standard-v2	t	4	4	4	4	4	4	vlm	\N	\N	3	0	uniform	500	pruned	1	11.86118185990263	-6717669086569180473	-137536203217128462	\\x788f0d575e6672bfe3fabd61e17c1abab5fb26f8c74fe8555c6d015553d5ccb6	\\xdc0012a762726965666564cb4079000000000000cb4082c00000000000000000959901ab537072696e672066616972cb3fd9999999999999cb3fc3333333333334cb3fe3333333333333cb3fb999999999999a0000009903af5374616c6c7320616e642063616b65cb3fdb851eb851eb85cb3fd33333333333330bcb3fb99999999999980000009b0500cb3fe0f5c28f5c28f6cb3fe800000000000009cb3fb99999999999a0000000c2a36275799b10a34275791011cb3fd3333333333334cb3faeb851eb851ec0000000c2159a0600cb3feb3333333333340a0f0c000000c390a9657374696d61746564c410788f0d575e6672bfe3fabd61e17c1abac410b5fb26f8c74fe8555c6d015553d5ccb690c383a6666f726d6174a46a706567a473697a6540a57374796c65a6706f73746572c09c84a46b696e64a6696e73696465a8656c656d656e74739103a674617267657402a36d696ecb3f847ae147ae147b83a46b696e64a76c617965726564a8656c656d656e74739103a67461726765740284a46b696e64a5737461636ba8656c656d656e747393000102a36d696ecb3f947ae147ae147ba36d6178cb3fd999999999999a83a46b696e64a3726f77a8656c656d656e7473920004a36d696ecb3fa999999999999a84a46b696e64a46c696e65a8656c656d656e7473920001a6616e63686f72a44c454654a9746f6c6572616e6365cb3f60624dd2f1a9fc83a46b696e64a763656e74726564a8656c656d656e74739102a6616e63686f72a843454e5445525f5883a46b696e64a862616c616e636564a8656c656d656e7473920004a6616e63686f72a843454e5445525f5885a46b696e64a66d617267696ea8656c656d656e74739100a6616e63686f72a3544f50a36d696ecb3fa999999999999aa36d6178cb3fc333333333333384a46b696e64a473697a65a8656c656d656e74739101a177cb3fe3333333333333a168cb3fb999999999999a82a46b696e64a473746179a8656c656d656e7473910482a46b696e64a56170617274a8656c656d656e747395000102030484a46b696e64a5636c656172a8656c656d656e74739104a36d696ecb3f847ae147ae147ba36d6178cb3ff000000000000094a5626f786573a56272696566a764656665637473a573636f7265c0
32769	55	1	before-the-kill	1798716171255	released	\N	easy	2.227480044083755	standard-v2	t	4	4	4	4	4	4	llm	builtin-v2	test	3	0.05	uniform	8	\N	0	9.772519955916245	2805855635021756266	-4421333686074228968	\\x	\\xdc0012d9266275696c74696e2d76322f746573742f6576656e742f3731343434383736323239333831353003050000d92276312039203420302037203020353430203833332034363620333538203020313031939909a632330a415547cb3fc302b9a4e92669cb3feced561adc3a75cb3fc7f7f1d65abe11cb3fc09fdc38eb869fcb3fafaa6684cccfa900af3230306666643938303030303030309901ae5468726565206f6e0a5468726565cb3fd6bf824945deebcb3fca6671f63aa64ecb3fe0e0a3153701e6cb3fcdc5dfa9c5a097cb3fba953e8e7073f400af363030666666366538303030303030990ab13237205269766572736964652057616c6bcb3fe85c10697e947ccb3fef34ad32aaef15cb3fd07ea563dcbb79cb3f9e0cfbd5a4a0d0cb3f964281a7bc513200af3032306666663665383030303030309ccb3fc4c2d97f3873e1cb3fec5efda066a1f0090acb3fd544135f3c8c52cb3fc5170b36d2853a0e0fcb3fe9ae9e82060bebcb3fedfac5382d80401314c0c400c40090c3c0c09094a5626f786573a56272696566a764656665637473a573636f7265a86c616e6775616765
\.


--
-- Data for Name: media; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.media (hash, bytes) FROM stdin;
\\xda8f52b837ae024f21c9ffc6919bf4ff	\\x89504e470d0a1a0a0000000d4948445200000020000000300802000000ffceef380000004d49444154789c63d40838c1404bc04453d3472d18b560d482510b0689052c9842fbce8591648493d12a3cb2433f88462d18b560d482510b4684058ca3adeb510b462d18b560d482510b86850500030905e1e537505c0000000049454e44ae426082
\\xf343df804089ad0e66ec757883df7f24	\\x934e554d5059010076007b276465736372273a20273c6634272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a2028392c2036292c207d202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a00000000000000000000000000000000000000000000000000000000d03d4f3d2ca4073e2ca4073ed03d4f3d000000000000000043e4303ede8de73ede8de73e43e4303e000000000000000089fc963ed3a4453fd3a4453f89fc963e000000000000000043e4b03ede8d673fde8d673f43e4b03e000000000000000089fc963ed3a4453fd3a4453f89fc963e000000000000000043e4303ede8de73ede8de73e43e4303e0000000000000000d03d4f3d2ca4073e2ca4073ed03d4f3d00000000000000000000000000000000000000000000000000000000
\\xf141355605ce524f089cbeb9b2a3aed1	\\x89504e470d0a1a0a0000000d4948445200000020000000300802000000ffceef380000004d49444154789c63d40838c1404bc04453d3472d18b560d482510b0689052c98429756599064845e18bef278e807d1a805a3168c5a306ac188b08071b4753d6ac1a805a3168c5a306ac1b0b00000fa5a05e16bc703120000000049454e44ae426082
\\x97f0d9a43c5c406545dfc7662e4f78b5	\\x934e554d5059010076007b276465736372273a20277c7531272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a20283132382c20313238292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292929292aaaaaaaaaaaaaaaaaaaaaab5b5b5b5b5b5b5b5b5c0c0c0c0c0c0c0c3c3c3c3c3c3c3c3bfbfbfbfbfbfbfbfb1b1b1b1b1b1b1b1b1b1b199999999990000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292efefefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1f1999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292e5efefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1e8999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292e5efefefefefeff4f4f4f4f4f4f4f4f6f6f6f6f6f6f6f6f7f7f7f7f7f7f7f7f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f8f6f6f6f6f6f6f6f6f1f1f1f1f1f1e8999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292e5efefefefeff3f3f3f3f3f4f4f4f4f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f6f6f6f6f5f5f5f5f5f1f1f1f1f1e8999900000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009292e5efefefeff3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f1f1f1f1e89999000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e5e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8e800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e5e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8e800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e5e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8e800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9e5e5e5f3f3f3f3f3f3f3f3f3f3f3f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9fafafafafafafafaf8f8f8f8f8f8f8f8f8f5f5f5f5f5f5f5f5f5f5f5e8e8e8b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9e5e5e5f1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3e8e8e8b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9e5f1f1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3f3e8b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9f1f1f1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3f3e8b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9f1f1f1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3f3b0b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9f1f1f1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3f3f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9edf1f1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3f3f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9ededf1f1f1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f3f3f1f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9ededededf1f1f1f1f1f1f1f1f1f6f6f6f6f6f6f6f6f6f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9f7f7f7f7f7f7f7f7f7f3f3f3f3f3f3f3f3f3f1f1f1f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9edededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f3f1f1f1f1f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9ededededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f1f1f1f1f1f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9a9ededededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f1f1f1f1f1f1b0b000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a9edededededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f1f1f1f1f1f1f1b0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aedededededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f1f1f1f1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aedededededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f1f1f1f1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aedededededededf1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3f3f1f1f1f1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aededededededede6f1f1f1f1f1f1f1f1f1f1f1f1f1f1f1f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f4f1f1f1f1f1f1f1f1f3f3f3f3f3f3f3ebf1f1f1f1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aedededededede6e6e6e6e6f1f1f1f1f1f1f1f1f1f1f1f1e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaf1f1f1f1f1f1f1f1f3f3ebebebebebebebf1f1f1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aedededede6e6e6e6e6e6e6e6e6e6f1f1f1f1f1f1f1f1e9e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaeaf1f1f1f1f1f1f1ebebebebebebebebebebf1f1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aededede6e6e6e6e6e6e6e6e6e6e6e6d4d4d4d4d4d4d4e9e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaead4d4d4d4d4d4d4ebebebebebebebebebebebf1f1f1f1a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009aedede6e6e6e6e6e6e6e6e6e6e6e6e6d4d4d4d4d4d4d4e9e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaead4d4d4d4d4d4d4ebebebebebebebebebebebebebf1a8a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009ae6e6e6e6e6e6e6e6e6e6e6e6e6e6d4d4d4d4d4d4d4d4e9e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaead4d4d4d4d4d4d4ebebebebebebebebebebebebeba8a8a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009ae6e6e6e6e6e6e6e6e6e6e6e6e6e6d4d4d4d4d4d4d4d4e9e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaead4d4d4d4d4d4d4ebebebebebebebebebebebebeba8a8a8000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009ae6e6e6e6e6e6e6e6e6e6e6e6e6e6d4d4d4d4d4d4d4d4e9e9e9e9e9e9e9e9e9eaeaeaeaeaeaeaeaead4d4d4d4d4d4d4ebebebebebebebebebebebebeba8a8a800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000009a9a9a9a9a9a9a9a9ae6d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4e9e9e9e9e9eaeaeaead4d4d4d4d4d4d4d4d4d4d4d4d4d4d4d4eba8a8a8a8a8a8a8a8a8a80000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
\\x3d07cbd52d67d500417aa1b79f3f88ba	\\xffd8ffe000104a46494600010100000100010000ffdb004300080606070605080707070909080a0c140d0c0b0b0c1912130f141d1a1f1e1d1a1c1c20242e2720222c231c1c2837292c30313434341f27393d38323c2e333432ffdb0043010909090c0b0c180d0d1832211c213232323232323232323232323232323232323232323232323232323232323232323232323232323232323232323232323232ffc00011080030002003012200021101031101ffc4001f0000010501010101010100000000000000000102030405060708090a0bffc400b5100002010303020403050504040000017d01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282090a161718191a25262728292a3435363738393a434445464748494a535455565758595a636465666768696a737475767778797a838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae1e2e3e4e5e6e7e8e9eaf1f2f3f4f5f6f7f8f9faffc4001f0100030101010101010101010000000000000102030405060708090a0bffc400b51100020102040403040705040400010277000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f11718191a262728292a35363738393a434445464748494a535455565758595a636465666768696a737475767778797a82838485868788898a92939495969798999aa2a3a4a5a6a7a8a9aab2b3b4b5b6b7b8b9bac2c3c4c5c6c7c8c9cad2d3d4d5d6d7d8d9dae2e3e4e5e6e7e8e9eaf2f3f4f5f6f7f8f9faffda000c03010002110311003f00e468a0024e053b637a57dad5c550a4f96a4d45f9b48f368e0b135e3cd4a9ca4bba4dfe4368a528c0648a4aaa55a9d55cd4e4a4bc9dc8ad87ab425cb562e2fb34d7e6393ef8a9aa04203026a5debeb5f25c4385af571519538392e55b26fab3eeb8571b86a183946ad48c5f33d1b4ba47b83fdc350d48eea54806a3af5387a8d4a585946a45c5f33dd5ba23c5e2ac452af8c8ca9494972ad534facbb0514515ef1f32145145007fffd9
\\x788f0d575e6672bfe3fabd61e17c1aba	\\x934e554d5059010076007b276465736372273a20277c7531272c2027666f727472616e5f6f72646572273a2046616c73652c20277368617065273a20283132382c20313238292c207d2020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020202020200a0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090909090909086868686868686868686868686868686b4b4b4b4b4b4b4b4afafafafafafafafaf9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9797979797979700000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000909090e3e3e3e3e3e3e3e3eaeaeaeaeaeaeaeaeaeaeaeaeaeaeaeab4b4b4b4b4b4b4afafafafedededededededededededededededede9e9e9e9e9e9e9e9e9979797000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3e3fafafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbe9e9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3fafafafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbe9e9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3fafafafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbe9e9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3fafafafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbe9e9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3fafafafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbf9e9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3f8fafafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbf9e9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3e3f8f8fafafafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbf9f9f9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3f8f8f8f8f8fafafafafafafafafafbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbf9f9f9f9f9e997000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000090e3f8f8f8f8f8f8fafafafafafafafbfbfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbfbf9f9f9f9f9f9e9970000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000ace3f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9e9b20000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000acf8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9b20000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000acf8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9b20000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000acf8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9b20000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000acf8f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f9b2000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f8f8f8f8f8f8f8fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbf9f9f9f9f9f9f9f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f3f8f8f8f8f8f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfbf9f9f9f9f9f4f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f3f3f3f3f8f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf9f4f4f4f4f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f3f3f3f3f3f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf4f4f4f4f4f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000dacf3f3f3f3f3f3f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf4f4f4f4f4f4b20c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f3f3f3f3f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf4f4f4f4f4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f3f3f3f3f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf4f4f4f4f4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f3f3f3f3f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf4f4f4f4f4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f3f3f3f3f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafaf4f4f4f4f4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f3f3f3f8f9f9f9f9f9f9f9f9f9f9fbfbfbfbfbfbfbfbfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfcfbfbfbfbfbfbfbfbfafafafafafafafafafafaf4f4f4f4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafaf4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f3f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafaf4f48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f8f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafafaf48d0c0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000d94f3f8f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafafaf48d0c00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000094a0ecf8f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafafaefa08d00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000094a0ecf8f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafafaefa08d00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000094a0ecf8f8f8f8f8f8f8f8f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9fafafafafafafafaefa08d00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000094a0ecf8f8f8f8f8f8f8f5f7f7f7f7f7f7f7f7f7f7f7f7f7f7f7f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f9f8f8f8f8f8f8f8f8f9f9f9f9f9f9f9f9fafafafafafafaefa08d00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000094a0ecf8f8f8f8f8f8f5f5f5f5f5f5f7f7f7f0f0f0f0f0f0f7f7f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f8f8f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9fafafafafafaefa08d00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000094a0ecf8f8f8f8f8f5f5f5f5f5f5f5f5f5f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9fafafafafaefa08d00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0ecf8f8f8f8f5f5f5f5f5f5f5f5f5f5f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9f9fafafafaefa00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0ecf8f8f5f5f5f5f5f5f5f5f5f5f5f5f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9f9f9fafafaefa00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0ecf8f5f5f5f5f5f5f5f5f5f5f5f5f5f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9f9f9f9faefefa00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0ecf5f5f5f5f5f5f5f5f5f5f5f5f5f5f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9f9f9f9f9efefa00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0ecf5f5f5f5f5f5f5f5f5f5f5f5f5f5f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f1f2f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f9f9f9f9f9f9f9f9f9f9f9f9f9efefa00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0a0ecececececececececf5f5f0f0f0f0f0f0f0f0f0f0f0f0f0f1f1f1f1f1f1f1f2f2f2f2f2f2f2f1f1f1f1f1f1f1f1f1f1f1f1f1efefefefefefefefefefefa0a0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000a0a0a0a0a0a0a0a0a2a2a2a2a2a2a2a2a2a2a2a2a20000000000000000000000000000000000000000009f9f9f9f9f9f9f9f9f9f9f9f9fa0a0a0a0a0a0a0a0a00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
\\xb5fb26f8c74fe8555c6d015553d5ccb6	\\x89504e470d0a1a0a0000000d4948445200000020000000300802000000ffceef380000004d49444154789c63d40838c1404bc04453d3472d18b560d482510b0689052c9842372a2c483242a3035f793cf48368d482510b462d18b5604458c038daba1eb560d482510b462d18b56058580000f21a05e175f4291a0000000049454e44ae426082
\.


--
-- Data for Name: media_uses; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.media_uses (hash, episode) FROM stdin;
\\xda8f52b837ae024f21c9ffc6919bf4ff	16387
\\xf343df804089ad0e66ec757883df7f24	16387
\\xda8f52b837ae024f21c9ffc6919bf4ff	2
\\xda8f52b837ae024f21c9ffc6919bf4ff	4
\\xf343df804089ad0e66ec757883df7f24	4
\\xf141355605ce524f089cbeb9b2a3aed1	4
\\xda8f52b837ae024f21c9ffc6919bf4ff	16390
\\xf343df804089ad0e66ec757883df7f24	16390
\\xda8f52b837ae024f21c9ffc6919bf4ff	16391
\\x97f0d9a43c5c406545dfc7662e4f78b5	16391
\\xda8f52b837ae024f21c9ffc6919bf4ff	16393
\\xf343df804089ad0e66ec757883df7f24	16393
\\xf141355605ce524f089cbeb9b2a3aed1	16393
\\xda8f52b837ae024f21c9ffc6919bf4ff	16397
\\xf343df804089ad0e66ec757883df7f24	16397
\\xda8f52b837ae024f21c9ffc6919bf4ff	16398
\\x97f0d9a43c5c406545dfc7662e4f78b5	16398
\\xda8f52b837ae024f21c9ffc6919bf4ff	16400
\\xf343df804089ad0e66ec757883df7f24	16400
\\xf141355605ce524f089cbeb9b2a3aed1	16400
\\xda8f52b837ae024f21c9ffc6919bf4ff	6
\\x3d07cbd52d67d500417aa1b79f3f88ba	7
\\xda8f52b837ae024f21c9ffc6919bf4ff	16408
\\xf343df804089ad0e66ec757883df7f24	16408
\\xda8f52b837ae024f21c9ffc6919bf4ff	16409
\\xf343df804089ad0e66ec757883df7f24	16409
\\xda8f52b837ae024f21c9ffc6919bf4ff	16410
\\xf343df804089ad0e66ec757883df7f24	16410
\\xda8f52b837ae024f21c9ffc6919bf4ff	11
\\xf343df804089ad0e66ec757883df7f24	11
\\xda8f52b837ae024f21c9ffc6919bf4ff	29
\\xf343df804089ad0e66ec757883df7f24	29
\\xb5fb26f8c74fe8555c6d015553d5ccb6	16437
\\x788f0d575e6672bfe3fabd61e17c1aba	16437
\.


--
-- Data for Name: reserve; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.reserve (filler) FROM stdin;
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
0
\.


--
-- Data for Name: shards; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.shards (shard, last_position, written_bytes) FROM stdin;
1	55	138152
0	30	66685
\.


--
-- Data for Name: steps; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.steps (episode, step, action, reward, raw_reward, quality, overlap, boundary, occlusion, alignment, spacing, plausibility, ending, action_json, note, ended_at) FROM stdin;
1	1	102	0.6241	1.2679999999999991	0.6757	0.0107	0	0	0.1667	0.2885	0.3862	0	\N	\N	\N
1	2	71	0.5432	0.4330000000000001	0.724	0.0326	0	0	0.1667	0.4727	0.3862	0	\N	\N	\N
1	3	102	0.5629	0.6320000000000003	0.7922	0.0107	0	0	0.1944	0.2362	0.5011	0	\N	\N	\N
1	4	24	0.5271	0.2710000000000002	0.8243	0.0107	0	0	0.1944	0.2362	0.5332	0	\N	\N	\N
1	5	71	0.5266	0.2659999999999996	0.8559	0.0326	0	0	0.1944	0.387	0.5332	0	\N	\N	\N
1	6	71	0.5831	0.8389999999999997	0.9448	0.0511	0	0	0.3056	0.4164	0.5332	0	\N	\N	\N
1	7	0	0.8787	4.95	0.9448	0.0511	0	0	0.3056	0.4164	0.5332	1	\N	\N	2026-12-31 11:22:49.996398+00
16385	1	5	0.7575	2.8480000000000003	0.1471	0.0727	0.0234	0	0.0167	0	0.346	0	\N	\N	\N
16385	2	40	0.2872	-2.272	-0.0751	0.0727	0.0534	0	0.0167	0	0.2138	0	\N	\N	\N
16386	1	25	0.612	1.139	0.2505	0.036	0	0.1026	0.0536	0.2536	0.2447	0	\N	\N	\N
16386	2	100	0.4829	-0.17099999999999999	0.2384	0.036	0	0.1111	0.0536	0.2464	0.2447	0	\N	\N	\N
16387	1	35	0.4917	-0.08300000000000025	-0.3033	0.044	0.0672	0.6641	0	0.1934	0.5537	0	\N	\N	\N
16387	2	38	0.4824	-0.176	-0.3159	0.0407	0.0672	0.6641	0	0.1789	0.5418	0	\N	\N	\N
2	1	35	0.4915	-0.08499999999999948	0.5671	0.0398	0.037	0	0	0.2597	0.6278	0	\N	\N	\N
3	1	12	0.6241	1.2669999999999997	0.4723	0.0335	0	0	0.0667	0.1502	0.3975	0	\N	\N	\N
4	1	4	0.447	-0.5320000000000003	0.6793	0	0	0.1566	0.1667	0.8444	0.247	0	\N	\N	\N
16388	1	122	0.33341375827487313	0.33341375827487313	2.894801794528659	0	0	0	0.05565643310546875	0.31620025634765625	0.9999511742590694	0	\N	\N	\N
16388	2	25	0.148330027227569	0.148330027227569	2.914634797251416	0	0	0	0.0875091552734375	0.32201385498046875	0.9999206605921162	0	\N	\N	\N
16388	3	61	0.00917977504105387	0.00917977504105387	2.9205527747555213	0	0	0	0.10446929931640625	0.3325653076171875	0.9956814202316157	0	\N	\N	\N
16388	4	60	0.01298400875097254	0.01298400875097254	2.9268511756306186	0	0	0	0.09690093994140625	0.33437347412109375	0.9988808772520107	0	\N	\N	\N
16388	5	123	0.07855095448241815	0.07855095448241815	2.9397062710788604	0	0	0	0.11981964111328125	0.33858489990234375	0.9983053364763946	0	\N	\N	\N
16388	6	4	-0.005135063565911938	-0.005135063565911938	2.944192764722269	0	0	0	0.1198272705078125	0.34389495849609375	0.9982935511007376	0	\N	\N	\N
16388	7	0	4.95	4.95	2.944192764722269	0	0	0	0.1198272705078125	0.34389495849609375	0.9982935511007376	1	\N	\N	2026-12-31 11:22:50.086968+00
16389	1	33	0.7859389016253882	0.7859389016253882	2.748730181666445	0.03614501953125	0.153472900390625	0	0.08585205078125001	0.25841674804687503	0.9994628741084886	0	\N	\N	\N
16389	2	40	-1.5172320657334526	-1.5172320657334526	2.6020069750931	0.03614501953125	0.296466064453125	0	0.061041259765625	0.2335693359375	0.9913873826229469	0	\N	\N	\N
5	1	34	1.2571085171154717	1.2571085171154717	3.139290563625609	0.0018310546875	0.0627288818359375	0.09295272827148438	0.21490859985351562	0.3040962219238281	0.9984583815386666	0	\N	\N	\N
5	2	100	-0.15091066186339147	-0.15091066186339147	3.12919949743927	0.0018310546875	0.0627288818359375	0.09585952758789062	0.21178436279296875	0.3015937805175781	0.9984576209503028	0	\N	\N	\N
16390	1	35	-0.09863992680443463	-0.09863992680443463	1.8911123663690357	0.2005615234375	0.242431640625	0.37542724609375	0.021169026692708332	0.200836181640625	0.9999842328332428	0	\N	\N	\N
16390	2	38	-0.007991517067359413	-0.007991517067359413	1.8953132146622997	0.19828287760416666	0.242431640625	0.37542724609375	0.021993001302083332	0.204620361328125	0.9999684661636851	0	\N	\N	\N
16391	1	35	-0.14202168739503856	-0.14202168739503856	1.9974651082787251	0.14888509114583331	0.19841512044270831	0.35846964518229163	0.09830729166666666	0.19667561848958331	0.9999959310061401	0	\N	\N	\N
16392	1	67	0.3724757668597645	0.3724757668597645	2.894417620631289	0	0	0	0.20066528320312502	0.237060546875	0.9994628741084886	0	\N	\N	\N
16393	1	4	0.006404622826313752	0.006404622826313752	2.6538365682396625	0	0	0.21822102864583331	0.19172159830729166	0.4194539388020833	0.9999959310061401	0	\N	\N	\N
16394	1	11	3.635945271828093	3.635945271828093	10.568370516255598	0	0.21870523832094546	0	0.93093617268866	0.9298616946961852	1	0	\N	\N	\N
16394	2	104	2.4252316525879793	2.4252316525879793	10.815893681514396	0	0.16535209621821034	0	0.939463821900624	0.9298616946961852	1	0	\N	\N	\N
16394	3	87	2.893145035400008	2.893145035400008	11.110208185054397	0	0.11095042363212314	0	0.958640775199537	0.9298616946961852	1	0	\N	\N	\N
16394	4	57	2.5707849783053307	2.5707849783053307	11.37228668288493	0	0.06736572786664573	0	0.9704129187837168	0.9400244798041616	1	0	\N	\N	\N
16394	5	61	1.8636097547796993	1.8636097547796993	11.5636476583629	0	0.06736572786664573	0	0.9900058905350487	0.9682717519223221	1	0	\N	\N	\N
16394	6	7	1.797992090339492	1.797992090339492	11.748446867396849	0	0.0425689789157732	0	0.9900058905350487	0.9896748052299366	1	0	\N	\N	\N
16394	7	0	-1.05	-1.05	11.748446867396849	0	0.0425689789157732	0	0.9900058905350487	0.9896748052299366	1	1	\N	\N	2026-12-31 11:22:50.182136+00
16395	1	99	4.584425685673698	4.584425685673698	10.152891440225954	0.012041334308746493	0.032704714228729406	0	0.7093050178770197	0.9105979289534151	0.9630659617635297	0	\N	\N	\N
16395	2	40	-1.8453427356401975	-1.8453427356401975	9.973357166661934	0.012041334308746493	0.032704714228729406	0	0.6644214494860147	0.9105979289534151	0.9630659617635297	0	\N	\N	\N
16396	1	99	3.9419854702517556	3.9419854702517556	10.20398325658695	0.03560575691928759	0.07895051937980212	0.00509111458481706	0.8501900073115868	0.8885115018554341	0.9319416958636234	0	\N	\N	\N
16396	2	100	-0.13332157245533266	-0.13332157245533266	10.195651099341417	0.03560575691928759	0.07895051937980212	0.00509111458481706	0.8481069680002032	0.8885115018554341	0.9319416958636234	0	\N	\N	\N
16397	1	35	-0.6368604963322178	-0.6368604963322178	10.61592925687816	0	0.23146288478091567	0	1	0.916335046710179	0.9691101522902765	0	\N	\N	\N
16397	2	38	-0.7518537550034232	-0.7518537550034232	10.545743881377817	0	0.24436802299807903	0	1	0.9116938410522568	0.9691101522902765	0	\N	\N	\N
16398	1	35	-0.04777682510632815	-0.04777682510632815	11.96738872590452	0	0	0.008152818523870207	1	1	1	0	\N	\N	\N
16399	1	12	4.6129189343162915	4.6129189343162915	10.126711912437097	0	0.11005847509113001	0	0.7401332223352799	0.9016032308651244	1	0	\N	\N	\N
16400	1	4	-0.5503291639236274	-0.5503291639236274	11.949967083607637	0	0	0	1	1	0.9874917709019092	0	\N	\N	\N
6	1	35	-0.5503291639236274	-0.5503291639236274	11.949967083607637	0	0	0	1	1	0.9874917709019092	0	\N	\N	\N
7	1	35	-0.5503291639236274	-0.5503291639236274	11.949967083607637	0	0	0	1	1	0.9874917709019092	0	\N	\N	\N
8	1	3	-1.4442979836777259	-1.4442979836777259	3.872416168280357	0.013647420872946691	0.30752158512925687	0	0.8973841252748239	0.8491538358932373	0.3490523737088516	0	\N	\N	\N
9	1	1	0.9239274640254791	0.9239274640254791	9.72266518275265	0	0.3188382104517465	0	0.9432493998575694	0.8062551062823398	1	0	\N	\N	\N
9	2	2	2.9203569380942875	2.9203569380942875	10.019700876562078	0	0.3255254157011688	0	0.9432493998575694	0.8872012349841191	1	2	\N	\N	2026-12-31 11:22:50.264663+00
16401	1	7	-0.14106597536800541	-0.14106597536800541	2.847353821164371	0.0706787109375	0	0	0.0260772705078125	0.29990386962890625	0.9999881745783188	0	\N	\N	\N
16402	1	5	-1.5581973531195736	-1.5581973531195736	10.334113907265744	0.005630204645447091	0.08270906589206543	0	0.7579298409610551	0.9208025408011442	0.9931353655917493	0	\N	\N	\N
16403	1	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":322,"action":"RESIZE","param":"NARROWER","magnitude":"MEDIUM"}	\N	\N
16403	2	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":-1,"action":"ALIGN","param":"BOTTOM","magnitude":"MEDIUM"}	\N	\N
16403	3	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":0,"action":"FLY","param":"NONE","magnitude":"MEDIUM"}	\N	\N
16403	4	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":99,"action":"SNAP","param":"NONE","magnitude":"MEDIUM"}	\N	\N
16403	5	\N	-1.5450707949830822	-1.5450707949830822	10.05026890957448	0	0.25736048588427946	0	0.9284386563171546	0.8414890569607449	1	0	{"element_id":1,"action":"SNAP","param":"GRID","magnitude":"LARGE"}	{"reply":"é\\n\\u0000","numbers":[1,-1.5,9007199254740992,null,true],"file":"/wA="}	\N
16403	6	2	-0.75470128392925	-0.75470128392925	9.979798781181556	0	0.25736048588427946	0	0.9108211242189235	0.8414890569607449	1	0	\N	"a text"	\N
16404	1	5	-1.53378600522312	-1.53378600522312	9.382052525677285	0.011085185671503376	0.27446737844104	0	0.8318842115771169	0.8864564232796589	0.9127250606750886	0	\N	\N	\N
16405	1	33	-0.06722976634654927	-0.06722976634654927	8.967270138479543	0.016593751190843505	0.33807419305728087	0	0.8526860498785811	0.8066267072758401	0.9371727217135891	0	\N	\N	\N
16406	1	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":322,"action":"RESIZE","param":"NARROWER","magnitude":"MEDIUM"}	\N	\N
16406	2	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":-1,"action":"ALIGN","param":"BOTTOM","magnitude":"MEDIUM"}	\N	\N
16406	3	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":0,"action":"FLY","param":"NONE","magnitude":"MEDIUM"}	\N	\N
16406	4	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":99,"action":"SNAP","param":"NONE","magnitude":"MEDIUM"}	\N	\N
16406	5	\N	-1.5450707949830822	-1.5450707949830822	10.05026890957448	0	0.25736048588427946	0	0.9284386563171546	0.8414890569607449	1	0	{"element_id":1,"action":"SNAP","param":"GRID","magnitude":"LARGE"}	{"reply":"é\\n\\u0000","numbers":[1,-1.5,9007199254740992,null,true],"file":"/wA="}	\N
16406	6	2	-0.75470128392925	-0.75470128392925	9.979798781181556	0	0.25736048588427946	0	0.9108211242189235	0.8414890569607449	1	0	\N	"a text"	\N
16407	1	11	3.635945271828093	3.635945271828093	10.568370516255598	0	0.21870523832094546	0	0.93093617268866	0.9298616946961852	1	0	\N	\N	\N
16407	2	104	2.4252316525879793	2.4252316525879793	10.815893681514396	0	0.16535209621821034	0	0.939463821900624	0.9298616946961852	1	0	\N	\N	\N
16407	3	87	2.893145035400008	2.893145035400008	11.110208185054397	0	0.11095042363212314	0	0.958640775199537	0.9298616946961852	1	0	\N	\N	\N
16407	4	57	2.5707849783053307	2.5707849783053307	11.37228668288493	0	0.06736572786664573	0	0.9704129187837168	0.9400244798041616	1	0	\N	\N	\N
16407	5	61	1.8636097547796993	1.8636097547796993	11.5636476583629	0	0.06736572786664573	0	0.9900058905350487	0.9682717519223221	1	0	\N	\N	\N
16407	6	7	1.797992090339492	1.797992090339492	11.748446867396849	0	0.0425689789157732	0	0.9900058905350487	0.9896748052299366	1	0	\N	\N	\N
16407	7	0	-1.05	-1.05	11.748446867396849	0	0.0425689789157732	0	0.9900058905350487	0.9896748052299366	1	1	\N	\N	2026-12-31 11:22:50.300966+00
16408	1	35	-0.6368604963322178	-0.6368604963322178	10.61592925687816	0	0.23146288478091567	0	1	0.916335046710179	0.9691101522902765	0	\N	\N	\N
16408	2	6	-2.454243855360537	-2.454243855360537	10.375504871342105	0	0.2919852732936845	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
16409	1	35	-0.6368604963322178	-0.6368604963322178	10.61592925687816	0	0.23146288478091567	0	1	0.916335046710179	0.9691101522902765	0	\N	\N	\N
16409	2	6	-2.454243855360537	-2.454243855360537	10.375504871342105	0	0.2919852732936845	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
16410	1	35	-0.6368604963322178	-0.6368604963322178	10.61592925687816	0	0.23146288478091567	0	1	0.916335046710179	0.9691101522902765	0	\N	\N	\N
16410	2	6	-2.454243855360537	-2.454243855360537	10.375504871342105	0	0.2919852732936845	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
11	1	35	-0.6368604963322178	-0.6368604963322178	10.61592925687816	0	0.23146288478091567	0	1	0.916335046710179	0.9691101522902765	0	\N	\N	\N
11	2	6	-2.454243855360537	-2.454243855360537	10.375504871342105	0	0.2919852732936845	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
12	1	35	-0.8243714379387612	-0.8243714379387612	10.445708959548233	0.012342833909398093	0.07227015493088412	0	0.8951771770102835	0.8144237154756455	0.9864393362414113	0	\N	{"prompt_tokens":900,"completion_tokens":40}	\N
16411	1	35	-0.20479381448496808	-0.20479381448496808	11.065671903738444	0.00668048760399331	0.13423536388809126	0	0.9534556709656261	0.9617904691373461	0.9920876873237235	0	\N	{"prompt_tokens":900,"completion_tokens":40}	\N
16411	2	0	-1.05	-1.05	11.065671903738444	0.00668048760399331	0.13423536388809126	0	0.9534556709656261	0.9617904691373461	0.9920876873237235	1	\N	\N	2026-12-31 11:22:50.343741+00
13	1	35	-0.9317973111522371	-0.9317973111522371	10.295511009749985	0	0.07121203114783332	0	0.8390609733023384	0.8348485835124083	0.9711802267705829	0	\N	{"prompt_tokens":900,"completion_tokens":40}	\N
16412	1	35	-0.43005475023620504	-0.43005475023620504	10.19614343064341	0.022849728480184673	0.19678407643555723	0	0.8995832487832173	0.9187167539374669	0.9503696598559104	0	\N	{"prompt_tokens":900,"completion_tokens":40}	\N
16412	2	0	-1.05	-1.05	10.19614343064341	0.022849728480184673	0.19678407643555723	0	0.8995832487832173	0.9187167539374669	0.9503696598559104	1	\N	\N	2026-12-31 11:22:50.353177+00
14	1	35	-0.13832836212375738	-0.13832836212375738	9.816316331688666	0.036310688936670034	0.1322342018897625	0	0.8501900073115868	0.8551421909056484	0.9172917755313642	0	\N	{"prompt_tokens":900,"completion_tokens":40}	\N
16413	1	35	0.08932612482520312	0.08932612482520312	10.165038935212163	0.01863730429481117	0.09326111661871025	0	0.8334020600657173	0.9160499392258118	0.9037061554250327	0	\N	{"prompt_tokens":900,"completion_tokens":40}	\N
16413	2	0	-1.05	-1.05	10.165038935212163	0.01863730429481117	0.09326111661871025	0	0.8334020600657173	0.9160499392258118	0.9037061554250327	1	\N	\N	2026-12-31 11:22:50.361763+00
15	1	\N	-32.84905939089565	-32.84905939089565	7.243240164252544	0.03605863655313847	0.07227015493088412	0	0.8507340949057688	0.6520656488827534	0.41633908875863646	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16414	1	\N	-64.10165297027105	-64.10165297027105	4.675985988159836	0.0407750537565647	0.6780478538938234	0	0.8186937808950302	0.7470193926234325	0.3221062311718842	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16414	2	0	-1.05	-1.05	4.675985988159836	0.0407750537565647	0.6780478538938234	0	0.8186937808950302	0.7470193926234325	0.3221062311718842	1	\N	\N	2026-12-31 11:22:50.371926+00
16	1	\N	-60.47466552982249	-60.47466552982249	4.341224187882959	0.013226060041905	0.2822932167139556	0	0.6179497724245475	0.6092091713597773	0.15366637994227575	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
24	6	\N	1.1003479247283765	1.1003479247283765	3.8314515047710676	0.04052195605590559	0.6090200635264201	0	0.6866944930535129	0.5398787756197223	0.38083162710185736	0	{"element_id":0,"action":"SNAP","param":"GRID","magnitude":"MEDIUM","element_ids":[0,1]}	\N	\N
24	7	\N	-8.658783003215099	-8.658783003215099	2.9705732044495576	0.04052195605590559	0.6843868709988146	0	0.6352754480227157	0.4514450530425365	0.38083162710185736	0	{"element_id":0,"action":"ALIGN","param":"RIGHT","magnitude":"MEDIUM","element_ids":[0,1],"target_id":2}	\N	\N
17	1	\N	-38.425793315873634	-38.425793315873634	6.396569574079667	0.02417082400874343	0.5149046695276511	0	0.7587317560239508	0.8279428340956321	0.5515432969367285	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
17	2	0	-1.05	-1.05	6.396569574079667	0.02417082400874343	0.5149046695276511	0	0.7587317560239508	0.8279428340956321	0.5515432969367285	1	\N	\N	2026-12-31 11:22:50.38575+00
16415	1	\N	-15.487399207608174	-15.487399207608174	8.281409247140225	0.05624392948569226	0.1322342018897625	0	0.7999542461724711	0.8225712452947211	0.6363049516933188	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16416	1	\N	-18.530320370219748	-18.530320370219748	8.303074285707668	0.011449270974729555	0.16220891996162917	0	0.7336184154117334	0.871796669409799	0.644011677541743	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16416	2	0	-1.05	-1.05	8.303074285707668	0.011449270974729555	0.16220891996162917	0	0.7336184154117334	0.871796669409799	0.644011677541743	1	\N	\N	2026-12-31 11:22:50.394889+00
18	1	\N	-0.05	-0.05	8.361224537760261	0.016612367279546618	0.1168839426539757	0	0.8677602655587457	0.8295691632550635	0.5264730155597783	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
19	1	\N	-0.05	-0.05	6.9727934964613745	0.08253373599908254	0.20055641273673525	0	0.8136595191214985	0.723383215071341	0.48924578865832224	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
19	2	0	-49.5636319810374	-49.5636319810374	6.9727934964613745	0.08253373599908254	0.20055641273673525	0	0.8136595191214985	0.723383215071341	0.48924578865832224	1	\N	\N	2026-12-31 11:22:50.40404+00
20	1	\N	-3.800149366432538	-3.800149366432538	4.284259133892801	0.5277292842537497	0.4805709564047199	0	0.8821652997606454	0.6032855627847986	0.5939141615862259	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16417	1	\N	-8.432026716923799	-8.432026716923799	4.203029682346731	0.5406654169576185	0.5576093949018169	0	0.8861668523565716	0.6949909253007827	0.567874454788764	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16417	2	0	-1.05	-1.05	4.203029682346731	0.5406654169576185	0.5576093949018169	0	0.8861668523565716	0.6949909253007827	0.567874454788764	1	\N	\N	2026-12-31 11:22:50.418249+00
16418	1	\N	-61.489665983023116	-61.489665983023116	4.239724142562897	0.013226060041905	0.2822932167139556	0.025375011330015493	0.6179497724245475	0.6092091713597773	0.15366637994227575	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16419	1	\N	-38.57668104653016	-38.57668104653016	6.371003554354646	0.02417082400874343	0.5149046695276511	0.006391504931255304	0.7587317560239508	0.8279428340956321	0.5515432969367285	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16419	2	0	-1.05	-1.05	6.371003554354646	0.02417082400874343	0.5149046695276511	0.006391504931255304	0.7587317560239508	0.8279428340956321	0.5515432969367285	1	\N	\N	2026-12-31 11:22:50.431783+00
21	1	\N	-0.05	-0.05	8.327095039681092	0.016612367279546618	0.11766314849552743	0.007753168678240399	0.8677602655587457	0.8295691632550635	0.5264730155597783	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16385	3	11	0.532	0.32	-0.0381	0.0727	0.0466	0	0.0333	0	0.2138	0	\N	\N	\N
16386	3	11	0.4943	-0.057000000000000065	0.2377	0.036	0	0.1111	0.0536	0.2449	0.2447	0	\N	\N	\N
16420	1	\N	-0.05	-0.05	7.31882783944085	0.07855065573918751	0.06606839699979661	0.01988632496394906	0.7815833338334823	0.723383215071341	0.48924578865832224	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16420	2	0	-44.30532026654457	-44.30532026654457	7.31882783944085	0.07855065573918751	0.06606839699979661	0.01988632496394906	0.7815833338334823	0.723383215071341	0.48924578865832224	1	\N	\N	2026-12-31 11:22:50.441807+00
16421	1	\N	-34.61972352805163	-34.61972352805163	6.992976510915669	0.03605863655313847	0.07227015493088412	0.06256591333421868	0.8507340949057688	0.6520656488827534	0.41633908875863646	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16422	1	\N	-55.659957064810186	-55.659957064810186	5.4589196732512155	0.0407750537565647	0.6941556197375651	0.032058231376800375	0.8186937808950302	0.9656323403145869	0.3473927019741169	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
16422	2	0	-1.05	-1.05	5.4589196732512155	0.0407750537565647	0.6941556197375651	0.032058231376800375	0.8186937808950302	0.9656323403145869	0.3473927019741169	1	\N	\N	2026-12-31 11:22:50.45078+00
22	1	\N	-0.05	-0.05	8.327095039681092	0.016612367279546618	0.11766314849552743	0.007753168678240399	0.8677602655587457	0.8295691632550635	0.5264730155597783	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
23	1	\N	-0.05	-0.05	7.31882783944085	0.07855065573918751	0.06606839699979661	0.01988632496394906	0.7815833338334823	0.723383215071341	0.48924578865832224	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2}]}	{"prompt_tokens":900,"completion_tokens":40}	\N
23	2	0	-44.30532026654457	-44.30532026654457	7.31882783944085	0.07855065573918751	0.06606839699979661	0.01988632496394906	0.7815833338334823	0.723383215071341	0.48924578865832224	1	\N	\N	2026-12-31 11:22:50.460649+00
16423	1	\N	-42.23978020567608	-42.23978020567608	5.953936242822236	0.01978482643248237	0.3878131973190299	0.0341826891734294	0.7701435868539057	0.6332024451112418	0.526918741665353	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	1	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	2	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	3	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	4	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	5	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	6	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	7	\N	-0.05	-0.05	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16424	8	\N	-36.5977714905294	-36.5977714905294	8.387726930768784	0.01910279148813732	0.1428876179640597	0	0.9411994366747075	0.7773621769250403	0.540360528544645	2	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	2026-12-31 11:22:50.486565+00
16425	1	35	-0.05	-0.05	10.133878241076502	0	0.2439820974960687	0.006715431420736305	0.9273391163231004	0.8568279728628301	1	0	\N	\N	\N
16426	1	35	-0.4403602231334169	-0.4403602231334169	10.160739966759447	0	0.2439820974960687	0	0.9273391163231004	0.8568279728628301	1	0	\N	\N	\N
16427	1	224	0.5249592017827609	0.5249592017827609	12	0	0	0	1	1	1	0	\N	\N	\N
16428	1	35	-0.05	-0.05	11.869184487832785	0	0	0	0.9936921891966374	0.9845929437505698	0.989010989010989	0	\N	\N	\N
16429	1	35	0.4398083323308722	0.4398083323308722	7.126888939920067	0.11561792217968345	0.5425080198344123	0	0.8064988754717346	0.7229037598224548	0.9104455416999232	0	\N	\N	\N
16430	1	35	-0.40485268142233294	-0.40485268142233294	10.094616029086412	0	0.14174666813795808	0	0.8767474062889231	0.8153732807999977	0.9732799883206401	0	\N	\N	\N
24	1	\N	-50.78645883519341	-50.78645883519341	4.221619005951992	0	0.5972979227552984	0	0.7860623803383789	0.46277606713461555	0.4038642267703018	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
24	2	\N	-0.8998329017075257	-0.8998329017075257	4.13663571578124	0	0.5921552420286742	0	0.7596738770690667	0.46277606713461555	0.4038642267703018	0	{"element_id":0,"action":"ALIGN","param":"LEFT","magnitude":"MEDIUM","target_id":1}	\N	\N
24	3	\N	-2.449153757088488	-2.449153757088488	3.896720340072391	0	0.5921552420286742	0	0.7132133470745772	0.46277606713461555	0.3903459128375793	0	{"element_id":2,"action":"ALIGN","param":"CENTER_X","magnitude":"MEDIUM","target_id":"canvas"}	\N	\N
24	4	\N	-1.4647464453064274	-1.4647464453064274	3.755245695541748	0.03744314096420604	0.6149502002258959	0	0.6794818452643173	0.531221197850679	0.3805017219605427	0	{"element_id":0,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cy":0.6,"element_ids":[0,2]}	\N	\N
24	5	\N	-0.43828983243518244	-0.43828983243518244	3.71641671229823	0.040521649189768506	0.6169169475942384	0	0.6794818452643173	0.5265592076337043	0.3805017219605427	0	{"element_id":0,"action":"MOVE","param":"UP","magnitude":"SMALL","element_ids":[1,2]}	\N	\N
16387	3	11	0.6432	1.473	-0.1636	0.0407	0.0672	0.6692	0.1111	0.1668	0.5941	0	\N	\N	\N
24	8	\N	-2.123160338376967	-2.123160338376967	2.763257170611861	0.04309699742975853	0.6887632322311817	0	0.6322832443464921	0.4502106760858744	0.3401806018815389	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2},17]}	\N	\N
24	9	\N	5.6827523773938085	5.6827523773938085	3.3365324083512418	0.03106408542139023	0.6838111298482293	0	0.6538967889308351	0.5545859544452005	0.3405255739813944	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},5]}	\N	\N
25	1	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":99,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
25	2	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"PLACE","element_id":99,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125}]}	\N	\N
25	3	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[0,{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125}]}	\N	\N
25	4	\N	-0.55	-0.55	10.199775989072789	0	0.2439820974960687	0	0.93093617268866	0.8629899220756059	1	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0}	\N	\N
26	1	\N	-0.55	-0.55	2.8564604187011717	0.0706787109375	0	0	0.03753662109375	0.3042449951171875	1	0	{"element_id":0,"action":"PLACE","param":"NONE","magnitude":"MEDIUM"}	\N	\N
27	1	\N	-50.78645883519341	-50.78645883519341	4.221619005951992	0	0.5972979227552984	0	0.7860623803383789	0.46277606713461555	0.4038642267703018	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
27	2	\N	-0.8998329017075257	-0.8998329017075257	4.13663571578124	0	0.5921552420286742	0	0.7596738770690667	0.46277606713461555	0.4038642267703018	0	{"element_id":0,"action":"ALIGN","param":"LEFT","magnitude":"MEDIUM","target_id":1}	\N	\N
27	3	\N	-2.449153757088488	-2.449153757088488	3.896720340072391	0	0.5921552420286742	0	0.7132133470745772	0.46277606713461555	0.3903459128375793	0	{"element_id":2,"action":"ALIGN","param":"CENTER_X","magnitude":"MEDIUM","target_id":"canvas"}	\N	\N
27	4	\N	-1.4647464453064274	-1.4647464453064274	3.755245695541748	0.03744314096420604	0.6149502002258959	0	0.6794818452643173	0.531221197850679	0.3805017219605427	0	{"element_id":0,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cy":0.6,"element_ids":[0,2]}	\N	\N
27	5	\N	-0.43828983243518244	-0.43828983243518244	3.71641671229823	0.040521649189768506	0.6169169475942384	0	0.6794818452643173	0.5265592076337043	0.3805017219605427	0	{"element_id":0,"action":"MOVE","param":"UP","magnitude":"SMALL","element_ids":[1,2]}	\N	\N
27	6	\N	1.1003479247283765	1.1003479247283765	3.8314515047710676	0.04052195605590559	0.6090200635264201	0	0.6866944930535129	0.5398787756197223	0.38083162710185736	0	{"element_id":0,"action":"SNAP","param":"GRID","magnitude":"MEDIUM","element_ids":[0,1]}	\N	\N
27	7	\N	-8.658783003215099	-8.658783003215099	2.9705732044495576	0.04052195605590559	0.6843868709988146	0	0.6352754480227157	0.4514450530425365	0.38083162710185736	0	{"element_id":0,"action":"ALIGN","param":"RIGHT","magnitude":"MEDIUM","element_ids":[0,1],"target_id":2}	\N	\N
27	8	\N	-2.123160338376967	-2.123160338376967	2.763257170611861	0.04309699742975853	0.6887632322311817	0	0.6322832443464921	0.4502106760858744	0.3401806018815389	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"PLACE","element_id":1,"cx":0.4,"cy":0.31,"w":0.3,"h":0.125},{"action":"ALIGN","element_id":0,"param":"LEFT","target_id":1},{"action":"ALIGN","element_id":2,"param":"CENTER_X","target_id":"canvas"},{"action":"PLACE","element_ids":[0,2],"cy":0.6},{"action":"MOVE","element_ids":[1,2],"param":"UP","magnitude":"SMALL"},{"action":"SNAP","element_ids":[0,1],"param":"GRID"},{"action":"ALIGN","element_ids":[0,1],"param":"RIGHT","target_id":2},17]}	\N	\N
16431	1	\N	6.190310077519382	6.190310077519382	12	0	0	0	1	1	1	1	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"action":"ALIGN","element_id":1,"param":"LEFT","target_id":0},{"action":"ALIGN","element_ids":[2,3],"param":"CENTER_X","target_id":"canvas"},{"action":"NO_OP"}]}	\N	2026-12-31 11:22:50.612446+00
28	1	\N	-12.949728997289977	-12.949728997289977	10.585996092519064	0	0	0	0.9689922480620154	1	0.6775067750677507	0	{"element_id":4,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cy":0.5}	\N	\N
28	2	\N	-2.449238863688211	-2.449238863688211	10.346072206150243	0	0	0	0.9689922480620154	0.9586195877935773	0.6589062156819679	0	{"element_id":3,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cy":0.5}	\N	\N
29	1	11	2.6581349449974647	2.6581349449974647	10.897499001347303	0	0.05526807713043347	0	0.8385941918779917	0.9410486355892674	1	0	\N	\N	\N
16432	1	11	2.6581349449974647	2.6581349449974647	10.897499001347303	0	0.05526807713043347	0	0.8385941918779917	0.9410486355892674	1	0	\N	\N	\N
16433	1	35	-0.1078979490637721	-0.1078979490637721	3.077949279800654	0	0	0	0.332763671875	0.378302001953125	0.9999975585997105	0	\N	\N	\N
30	1	100	0.7185091591170056	0.7185091591170056	10.920816063966354	0	0.16175595362833936	0	0.946906928517996	0.9450530411019319	1	0	\N	\N	\N
30	2	58	1.6760275980567918	1.6760275980567918	11.093418823772033	0	0.1314770101964599	0	0.9597786750375363	0.9450530411019319	1	0	\N	\N	\N
30	3	10	0.5371929354679927	0.5371929354679927	11.152138117318833	0	0.11872014664496759	0	0.9617016348727438	0.9450530411019319	1	0	\N	\N	\N
30	4	27	1.1260270145567375	1.1260270145567375	11.269740818774507	0	0.09647943210720572	0	0.9688615956989004	0.9450530411019319	1	0	\N	\N	\N
30	5	89	3.499432353353215	3.499432353353215	11.624684054109828	0	0.03888202757447463	0	1	0.9450530411019319	1	0	\N	\N	\N
30	6	98	-2.830348563463697	-2.830348563463697	11.346649197763458	0.010145595209764584	0.03888202757447463	0	1	0.8970587685625755	0.9886311536625283	0	\N	\N	\N
30	7	94	0.9609172763055518	0.9609172763055518	11.447740925394013	0.006046138509955484	0.03888202757447463	0	1	0.9141429338655677	0.9927204635673658	0	\N	\N	\N
30	8	59	-3.950509248548065	-3.950509248548065	11.057690000539207	0.03309864488775081	0.03888202757447463	0	1	0.8661405103660779	0.9702626622309491	0	\N	\N	\N
30	9	37	3.786734671806852	3.786734671806852	11.441363467719892	0.006046138509955484	0.03888202757447463	0	1	0.9125485694470374	0.9927204635673658	0	\N	\N	\N
30	10	4	0.7627356929847096	0.7627356929847096	11.522637037018363	0	0.03888202757447463	0	1	0.9195412868290653	1	0	\N	\N	\N
30	11	4	0.23402852569453075	0.23402852569453075	11.551039889587816	0	0.03888202757447463	0	1	0.9266419999714285	1	0	\N	\N	\N
30	12	4	0.39375596862842316	0.39375596862842316	11.595415486450658	0	0.03888202757447463	0	1	0.9377358991871393	1	0	\N	\N	\N
30	13	63	1.3232488956269328	1.3232488956269328	11.732740376013352	0	0.023235597201895573	0	1	0.9564206912052335	1	0	\N	\N	\N
30	14	63	1.657205300124528	1.657205300124528	11.903460906025805	0	0	0	1	0.9758652265064512	1	0	\N	\N	\N
30	15	63	0.9153909397419546	0.9153909397419546	12	0	0	0	1	1	1	0	\N	\N	\N
30	16	0	4.95	4.95	12	0	0	0	1	1	1	1	\N	\N	2026-12-31 11:22:50.726333+00
2	2	11	0.6576	1.6309999999999991	0.7352	0.0398	0.037	0	0.1111	0.2439	0.6928	0	\N	\N	\N
3	2	11	0.5245	0.24500000000000027	0.5018	0.0335	0	0	0.0667	0.1561	0.4241	0	\N	\N	\N
16434	1	\N	32.23765463680651	32.23765463680651	12	0	0	0	1	1	1	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"element_id":0,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.1405,"cy":0.8157},{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.3484,"cy":0.8157},{"element_id":2,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.8082,"cy":0.8161},{"element_id":3,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.1409,"cy":0.8161},{"element_id":4,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.5551,"cy":0.8161},{"element_id":5,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.1864,"cy":0.3915},{"element_id":6,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.348,"cy":0.8161},{"element_id":7,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.5555,"cy":0.8157}]}	\N	\N
16434	2	0	4.95	4.95	12	0	0	0	1	1	1	1	\N	\N	2026-12-31 11:22:50.815267+00
16435	1	\N	42.663706493785114	42.663706493785114	12	0	0	0	1	1	1	0	{"element_id":0,"action":"LIST","param":"NONE","magnitude":"MEDIUM","edits":[{"element_id":0,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2218,"cy":0.8168},{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.839,"cy":0.8168},{"element_id":2,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2513,"cy":0.7444},{"element_id":3,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.842,"cy":0.7444},{"element_id":4,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.8425,"cy":0.5318},{"element_id":5,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2093,"cy":0.5318},{"element_id":6,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2173,"cy":0.4622},{"element_id":7,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.842,"cy":0.672},{"element_id":8,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.5004,"cy":0.6422},{"element_id":9,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.842,"cy":0.6019},{"element_id":10,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.1814,"cy":0.9186},{"element_id":11,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2238,"cy":0.672},{"element_id":12,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2444,"cy":0.2226},{"element_id":13,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.2393,"cy":0.6019}]}	\N	\N
16435	2	0	4.95	4.95	12	0	0	0	1	1	1	1	\N	\N	2026-12-31 11:22:50.908267+00
4	2	11	0.4712	-0.2880000000000004	0.6555	0	0	0.1566	0.1111	0.8737	0.2641	0	\N	\N	\N
16437	1	\N	-19.762324344147093	-19.762324344147093	9.88994942548792	0	0	0.006251999917850165	0.9505703422053232	1	0.528169014084507	0	{"element_id":1,"action":"PLACE","param":"NONE","magnitude":"MEDIUM","cx":0.4,"cy":0.31,"h":0.125,"w":0.3}	\N	\N
16389	3	11	0.3200266239348604	0.3200266239348604	2.639009637486586	0.03614501953125	0.26453857421875	0	0.06107177734375	0.25428466796875	0.990859466566355	0	\N	\N	\N
5	3	11	0.5999016957299064	0.5999016957299064	3.1941896670122607	0.0018310546875	0	0.09585952758789062	0.21740341186523438	0.3177490234375	0.9983498192722676	0	\N	\N	\N
16390	3	11	-0.22984634787514108	-0.22984634787514108	1.8773285798747856	0.19828287760416666	0.242431640625	0.37333170572916663	0.037485758463541664	0.19109090169270831	0.9932230190023214	0	\N	\N	\N
16391	2	11	-0.06935661544291145	-0.06935661544291145	1.995529446734434	0.14888509114583331	0.19841512044270831	0.35846964518229163	0.12640380859375	0.18159993489583331	0.9991010489117814	0	\N	\N	\N
16392	2	11	0.18550101493186927	0.18550101493186927	2.9179677221244757	0	0	0	0.207611083984375	0.26256713867187503	0.9989263249156637	0	\N	\N	\N
16393	2	11	-0.7974765291798891	-0.7974765291798891	2.5790889153216736	0	0	0.22493489583333331	0.13927205403645831	0.377471923828125	0.9991010489117814	0	\N	\N	\N
16395	3	11	1.4911535999349013	1.4911535999349013	10.127472526655424	0.012041334308746493	0.032704714228729406	0	0.6917806086977576	0.9105979289534151	0.9742356425501593	0	\N	\N	\N
16396	3	11	0.24243365472108708	0.24243365472108708	10.224894464813525	0.03560575691928759	0.07895051937980212	0.00509111458481706	0.8554178093682308	0.8885115018554341	0.9319416958636234	0	\N	\N	\N
16397	3	11	1.4593349212348528	1.4593349212348528	10.696677373501302	0	0.20663464996720757	0	1	0.9116938410522568	0.9691101522902765	0	\N	\N	\N
16398	2	11	-1.563790891597182	-1.563790891597182	11.816009636744802	0	0	0.008152818523870207	1	1	0.9621552277100706	0	\N	\N	\N
16399	2	11	-4.973456617542161	-4.973456617542161	9.63436625068288	0	0.11005847509113001	0	0.7311145199099949	0.7875355178518552	1	0	\N	\N	\N
16400	2	11	-1.5268571478634485	-1.5268571478634485	11.802281368821292	0	0	0	1	1	0.9505703422053232	0	\N	\N	\N
6	2	11	-1.5268571478634485	-1.5268571478634485	11.802281368821292	0	0	0	1	1	0.9505703422053232	0	\N	\N	\N
7	2	11	-1.5268571478634485	-1.5268571478634485	11.802281368821292	0	0	0	1	1	0.9505703422053232	0	\N	\N	\N
8	2	11	-0.7042208812677864	-0.7042208812677864	3.8069940801535784	0.013647420872946691	0.320369764156981	0	0.8973841252748239	0.7930363478297073	0.3490523737088516	0	\N	\N	\N
10	1	11	-1.563790891597182	-1.563790891597182	11.848620910840282	0	0	0	1	1	0.9621552277100706	0	\N	\N	\N
16401	2	11	0.0326668634858585	0.0326668634858585	2.855620507512957	0.0706787109375	0	0	0.0249786376953125	0.3166351318359375	0.9978964326146589	0	\N	\N	\N
16402	2	11	2.1255699523331097	2.1255699523331097	10.551670902499055	0.005630204645447091	0.08270906589206543	0	0.8123190897693826	0.9208025408011442	0.9931353655917493	0	\N	\N	\N
16403	7	11	3.463375696017107	3.463375696017107	10.331136350783266	0	0.2329847248907962	0	0.9108211242189235	0.9049476883676892	1	0	\N	\N	\N
16404	2	11	0.23835913857250263	0.23835913857250263	9.410888439534535	0.011085185671503376	0.27446737844104	0	0.8318842115771169	0.8936654017439715	0.9127250606750886	0	\N	\N	\N
16405	2	11	2.7624165197813157	2.7624165197813157	9.248511790457675	0.016593751190843505	0.31930033150073855	0	0.866930398131765	0.8346798342047622	0.9464117979694735	0	\N	\N	\N
16406	7	11	3.463375696017107	3.463375696017107	10.331136350783266	0	0.2329847248907962	0	0.9108211242189235	0.9049476883676892	1	0	\N	\N	\N
16408	3	11	1.2709459680417978	1.2709459680417978	10.507599468146285	0	0.2589616240926397	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
16409	3	11	1.2709459680417978	1.2709459680417978	10.507599468146285	0	0.2589616240926397	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
16410	3	11	1.2709459680417978	1.2709459680417978	10.507599468146285	0	0.2589616240926397	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
11	3	11	1.2709459680417978	1.2709459680417978	10.507599468146285	0	0.2589616240926397	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
12	2	11	-0.20721119582558173	-0.20721119582558173	10.429987839965674	0.012342833909398093	0.07227015493088412	0	0.8912468971146439	0.8144237154756455	0.9864393362414113	0	\N	\N	\N
13	2	11	0.38564076292289756	0.38564076292289756	10.339075086042275	0	0.07121203114783332	0	0.8449691452475203	0.8348485835124083	0.9761630738984732	0	\N	\N	\N
14	2	11	0.24387813603468872	0.24387813603468872	9.845704145292135	0.036310688936670034	0.1322342018897625	0	0.8575369607124539	0.8551421909056484	0.9172917755313642	0	\N	\N	\N
15	2	11	0.20215100392052215	0.20215100392052215	7.268455264644596	0.03605863655313847	0.07227015493088412	0	0.8570378700037817	0.6520656488827534	0.41633908875863646	0	\N	\N	\N
16	2	11	0.341776088372211	0.341776088372211	4.3804017967201805	0	0.2822932167139556	0	0.6142816176123549	0.6092091713597773	0.15390287692186858	0	\N	\N	\N
16415	2	11	0.3240576791981276	0.3240576791981276	8.318815015060038	0.05624392948569226	0.1322342018897625	0	0.8093056881524243	0.8225712452947211	0.6363049516933188	0	\N	\N	\N
18	2	11	-0.05	-0.05	8.405954498377648	0.019406677301201252	0.1168839426539757	0	0.8730211898611927	0.8324465465261311	0.532311508162265	0	\N	\N	\N
20	2	11	0.31227773023004063	0.31227773023004063	4.320486906915805	0.5277292842537497	0.4805709564047199	0	0.8864260572106688	0.6056276552259591	0.5963682549507932	0	\N	\N	\N
16418	2	11	0.23038774131937673	0.23038774131937673	4.267762916694835	0	0.2822932167139556	0.0281597200063364	0.6142816176123549	0.6092091713597773	0.15390287692186858	0	\N	\N	\N
21	2	11	-0.05	-0.05	8.382756332107288	0.019406677301201252	0.11766314849552743	0.00502033572603832	0.8730211898611927	0.8324465465261311	0.532311508162265	0	\N	\N	\N
16421	2	11	0.35243691218141643	0.35243691218141643	7.033220202133811	0.03605863655313847	0.07227015493088412	0.05880876562769612	0.8570378700037817	0.6520656488827534	0.41633908875863646	0	\N	\N	\N
22	2	11	-0.05	-0.05	8.382756332107288	0.019406677301201252	0.11766314849552743	0.00502033572603832	0.8730211898611927	0.8324465465261311	0.532311508162265	0	\N	\N	\N
16423	2	11	-0.40680899787295494	-0.40680899787295494	5.91825534303494	0.01978482643248237	0.3713439722888423	0.027834712457812077	0.7701435868539057	0.6014650184186131	0.526918741665353	0	\N	\N	\N
16425	2	11	-0.05	-0.05	10.525382480650645	0	0.21870523832094546	0	0.9273391163231004	0.9227117421605064	1	0	\N	\N	\N
16426	2	11	3.5964251389119797	3.5964251389119797	10.525382480650645	0	0.21870523832094546	0	0.9273391163231004	0.9227117421605064	1	0	\N	\N	\N
16427	2	11	-5.578529732380356	-5.578529732380356	11.447147026761964	0	0.0390029548879513	0	1	0.9399356190517524	0.9608540925266904	0	\N	\N	\N
16428	2	11	-0.05	-0.05	11.647897577172932	0	0	0	0.9766772251905507	0.9845929437505698	0.9507042253521126	0	\N	\N	\N
16429	2	11	-4.715087499279741	-4.715087499279741	6.660380189992093	0.11561792217968345	0.5425080198344123	0	0.787381873034498	0.6451710025742323	0.8906681139033886	0	\N	\N	\N
16430	2	11	-0.040092133285362055	-0.040092133285362055	10.095606815757876	0	0.14174666813795808	0	0.876995102956789	0.8153732807999977	0.9732799883206401	0	\N	\N	\N
24	10	11	0.51053666975866	0.51053666975866	3.3925860753271078	0.03106408542139023	0.6770025839793282	0	0.6611016598059005	0.5545859544452005	0.3405255739813944	0	\N	\N	\N
25	5	11	3.635945271828093	3.635945271828093	10.568370516255598	0	0.21870523832094546	0	0.93093617268866	0.9298616946961852	1	0	\N	\N	\N
26	2	11	-0.1557565762128476	-0.1557565762128476	2.845884761079887	0.0706787109375	0	0	0.02205657958984375	0.31586456298828125	0.9949320496904311	0	\N	\N	\N
27	9	11	0.48314885263252344	0.48314885263252344	2.8165720558751133	0.04309699742975853	0.6821685091711336	0	0.6390172426022571	0.4502106760858744	0.3401806018815389	0	\N	\N	\N
28	3	11	-1.3350147921803945	-1.3350147921803945	10.217570726932204	0	0	0	0.9705596894208994	0.9249267766301834	0.6589062156819679	0	\N	\N	\N
29	2	11	-5.605008696222536	-5.605008696222536	10.341998131725049	0	0.05526807713043347	0	0.820910899151917	0.8198567109097786	1	0	\N	\N	\N
16432	2	11	-5.605008696222536	-5.605008696222536	10.341998131725049	0	0.05526807713043347	0	0.820910899151917	0.8198567109097786	1	0	\N	\N	\N
16433	2	11	-0.23286107903149772	-0.23286107903149772	3.0596631718975043	0	0	0	0.343310546875	0.35260009765625	0.9994604353301699	0	\N	\N	\N
16437	2	11	-1.210754929661323	-1.210754929661323	9.773873932521788	0	0	0.006251999917850165	0.9581603321622485	0.9633911368015414	0.528169014084507	0	\N	\N	\N
16438	1	11	3.635945271828093	3.635945271828093	10.568370516255598	0	0.21870523832094546	0	0.93093617268866	0.9298616946961852	1	0	\N	\N	\N
16385	4	11	0.4784	-0.21599999999999997	-0.0547	0.0727	0.0466	0	0.0167	0	0.2138	0	\N	\N	\N
16386	4	11	0.4838	-0.16199999999999987	0.2265	0.036	0	0.1111	0.0417	0.2464	0.2447	0	\N	\N	\N
16387	4	11	0.4873	-0.1270000000000001	-0.1713	0.0407	0.0672	0.6692	0.0556	0.1663	0.6422	0	\N	\N	\N
2	3	11	0.4806	-0.19399999999999967	0.7208	0.0398	0.037	0	0.0556	0.25	0.7308	0	\N	\N	\N
3	3	11	0.4772	-0.22800000000000037	0.484	0.0335	0	0	0.05	0.1504	0.4258	0	\N	\N	\N
4	3	11	0.5511	0.5130000000000001	0.7118	0	0	0.1566	0.1667	0.8444	0.2795	0	\N	\N	\N
16389	4	11	-0.33283643797837764	-0.33283643797837764	2.610725993688748	0.03614501953125	0.26453857421875	0	0.046533203125000006	0.251739501953125	0.9834413424118383	0	\N	\N	\N
5	4	11	0.12830738336328978	0.12830738336328978	3.2120204053485897	0.0018310546875	0	0.09585952758789062	0.23192977905273438	0.3324432373046875	0.9969207506872882	0	\N	\N	\N
16390	4	11	-7.748440832757094	-7.748440832757094	1.1074844965990762	0.19828287760416666	0.242431640625	0.37333170572916663	0.06915283203125	0.18257649739583331	0.6941882635407104	0	\N	\N	\N
16391	3	11	0.11744358924460689	0.11744358924460689	2.0122738056588947	0.14888509114583331	0.19841512044270831	0.35846964518229163	0.19732666015625	0.20033772786458331	0.9865947007066461	0	\N	\N	\N
16392	3	11	-0.11176506308719798	-0.11176506308719798	2.911791215815756	0	0	0	0.21593017578125	0.273760986328125	0.9913873826229469	0	\N	\N	\N
16393	3	11	-0.39630391461617726	-0.39630391461617726	2.544458523860056	0	0	0.23429361979166666	0.16888427734375	0.37842814127604163	0.9865951957880221	0	\N	\N	\N
16395	4	11	0.5442979297741679	0.5442979297741679	10.186902319632841	0.012041334308746493	0.032704714228729406	0	0.7003668755149572	0.9105979289534151	0.9805068239773139	0	\N	\N	\N
16396	4	11	0.16270554685107969	0.16270554685107969	10.246165019498633	0.03560575691928759	0.07895051937980212	0.00509111458481706	0.8607354480395074	0.8885115018554341	0.9319416958636234	0	\N	\N	\N
16397	4	11	-2.6335890188832876	-2.6335890188832876	10.438318471612973	0	0.27122437543928973	0	1	0.9116938410522568	0.9691101522902765	0	\N	\N	\N
16398	3	11	-1.245966721827304	-1.245966721827304	11.696412964562072	0	0	0.008152818523870207	1	1	0.9322560596643878	0	\N	\N	\N
16399	3	11	-5.645125144862951	-5.645125144862951	9.074853736196586	0.009556459573726306	0.11005847509113001	0	0.713021233376207	0.6961603507905597	0.979146784547236	0	\N	\N	\N
16400	3	11	-1.2177768331760597	-1.2177768331760597	11.685503685503686	0	0	0	1	1	0.9213759213759214	0	\N	\N	\N
6	3	11	-1.2177768331760597	-1.2177768331760597	11.685503685503686	0	0	0	1	1	0.9213759213759214	0	\N	\N	\N
7	3	11	-1.2177768331760597	-1.2177768331760597	11.685503685503686	0	0	0	1	1	0.9213759213759214	0	\N	\N	\N
8	3	11	-1.6300318239381728	-1.6300318239381728	3.648990897759761	0.013647420872946691	0.3567980549573182	0	0.8973841252748239	0.7438762710598347	0.3490523737088516	0	\N	\N	\N
10	2	11	-1.245966721827304	-1.245966721827304	11.729024238657551	0	0	0	1	1	0.9322560596643878	0	\N	\N	\N
16401	3	11	-5.356534948194339	-5.356534948194339	2.324967012693523	0.0706787109375	0	0	0.0224761962890625	0.30450439453125	0.7982171169802312	0	\N	\N	\N
16402	3	11	-2.365320223777366	-2.365320223777366	10.320138880121318	0.005630204645447091	0.08270906589206543	0	0.7544360841749487	0.9208025408011442	0.9931353655917493	0	\N	\N	\N
16403	8	11	-1.4316525996588247	-1.4316525996588247	10.192971090817384	0	0.27906538035909756	0	0.9108211242189235	0.9164870288445199	1	0	\N	\N	\N
16404	3	11	-0.8017161680266327	-0.8017161680266327	9.335716822731872	0.011085185671503376	0.27446737844104	0	0.8318842115771169	0.8791165855111819	0.9084809727072127	0	\N	\N	\N
16405	3	11	1.8262907494518188	1.8262907494518188	9.436140865402857	0.016593751190843505	0.32245650170740964	0	0.8774960649785836	0.864754550230349	0.9558348540400351	0	\N	\N	\N
16406	8	11	-1.4316525996588247	-1.4316525996588247	10.192971090817384	0	0.27906538035909756	0	0.9108211242189235	0.9164870288445199	1	0	\N	\N	\N
16408	4	11	-2.3161917038634448	-2.3161917038634448	10.28098029775994	0	0.31561641668922596	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
16409	4	11	-2.3161917038634448	-2.3161917038634448	10.28098029775994	0	0.31561641668922596	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
16410	4	11	-2.3161917038634448	-2.3161917038634448	10.28098029775994	0	0.31561641668922596	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
11	4	11	-2.3161917038634448	-2.3161917038634448	10.28098029775994	0	0.31561641668922596	0	1	0.9167513388389344	0.9691101522902765	0	\N	\N	\N
12	3	11	-0.6397395335242273	-0.6397395335242273	10.371013886613252	0.012342833909398093	0.07227015493088412	0	0.8765034087765382	0.8144237154756455	0.9864393362414113	0	\N	\N	\N
13	3	11	0.189678627515314	0.189678627515314	10.363042948793806	0	0.07121203114783332	0	0.8509611109354034	0.8348485835124083	0.9761630738984732	0	\N	\N	\N
14	3	11	0.16376402748972013	0.16376402748972013	9.867080548041107	0.036310688936670034	0.1322342018897625	0	0.8628810613996969	0.8551421909056484	0.9172917755313642	0	\N	\N	\N
15	3	11	0.25880430635195745	0.25880430635195745	7.299335695279792	0.03605863655313847	0.07227015493088412	0	0.8647579776625808	0.6520656488827534	0.41633908875863646	0	\N	\N	\N
16	3	11	-0.43533764113485524	-0.43533764113485524	4.341868032606695	0	0.2822932167139556	0	0.6049907501955885	0.6092091713597773	0.15356030331026363	0	\N	\N	\N
16415	3	11	0.26873178638091916	0.26873178638091916	8.35068819369813	0.05624392948569226	0.1322342018897625	0	0.8172739828119472	0.8225712452947211	0.6363049516933188	0	\N	\N	\N
18	3	11	-0.05	-0.05	8.46272232820461	0.019406677301201252	0.1168839426539757	0	0.878346293515883	0.8353439598366624	0.5382809486537841	0	\N	\N	\N
20	3	11	0.1592906551147955	0.1592906551147955	4.341415972427285	0.5277292842537497	0.4805709564047199	0	0.8897823266745808	0.6063615489039335	0.5975103581867767	0	\N	\N	\N
16418	3	11	-0.5557553355290967	-0.5557553355290967	4.217187383141925	0	0.2822932167139556	0.03117016236619249	0.6049907501955885	0.6092091713597773	0.15356030331026363	0	\N	\N	\N
21	3	11	-0.05	-0.05	8.449528621513647	0.019406677301201252	0.11766314849552743	0.002519220831189096	0.878346293515883	0.8353439598366624	0.5382809486537841	0	\N	\N	\N
16421	3	11	0.4153159882121294	0.4153159882121294	7.079751800955024	0.03605863655313847	0.07227015493088412	0.054895973581192116	0.8647579776625808	0.6520656488827534	0.41633908875863646	0	\N	\N	\N
22	3	11	-0.05	-0.05	8.449528621513647	0.019406677301201252	0.11766314849552743	0.002519220831189096	0.878346293515883	0.8353439598366624	0.5382809486537841	0	\N	\N	\N
16423	3	11	-2.450094393537637	-2.450094393537637	5.6782459036811765	0.01978482643248237	0.4026385455443307	0.027834712457812077	0.7701435868539057	0.5727572318356606	0.526918741665353	0	\N	\N	\N
16425	3	11	-0.05	-0.05	10.222900616837647	0	0.2664642107888444	0	0.9273391163231004	0.8948502486751556	1	0	\N	\N	\N
16426	3	11	-3.0748186381299822	-3.0748186381299822	10.222900616837647	0	0.2664642107888444	0	0.9273391163231004	0.8948502486751556	1	0	\N	\N	\N
16427	3	11	-4.656007187033469	-4.656007187033469	10.986546308058617	0	0.0720316526566359	0	1	0.8908331781248985	0.9278350515463918	0	\N	\N	\N
16428	3	11	-0.05	-0.05	11.458257235496053	0	0	0	0.961604018184668	0.9845929437505698	0.9183673469387755	0	\N	\N	\N
16429	3	11	-4.518520167792613	-4.518520167792613	6.213528173212832	0.11561792217968345	0.5425080198344123	0	0.7639882427302699	0.5825321897579191	0.8649875528291148	0	\N	\N	\N
16430	3	11	-0.23217292654723493	-0.23217292654723493	10.077389523103152	0	0.14174666813795808	0	0.8724407797931083	0.8153732807999977	0.9732799883206401	0	\N	\N	\N
24	11	11	0.52894517153247	0.52894517153247	3.4504805924803548	0.03106408542139023	0.6698943661971831	0	0.6684670713120672	0.5545859544452005	0.3405255739813944	0	\N	\N	\N
25	6	11	-3.0918923582937294	-3.0918923582937294	10.264181280426225	0	0.2664642107888444	0	0.93093617268866	0.9015733582067406	1	0	\N	\N	\N
26	3	11	-6.473629573410792	-6.473629573410792	2.203521803738808	0.0706787109375	0	0	0.02466583251953125	0.30280303955078125	0.7516678145765245	0	\N	\N	\N
27	10	11	0.5003688523924665	0.5003688523924665	2.87160894111436	0.04309699742975853	0.6752882682517217	0	0.6458962229926568	0.4502106760858744	0.3401806018815389	0	\N	\N	\N
28	4	11	-1.7871821660057663	-1.7871821660057663	10.043852510331627	0	0	0	0.962772785622593	0.889284126278346	0.6589062156819679	0	\N	\N	\N
29	3	11	-5.798030871764431	-5.798030871764431	9.767195044548606	0.005955321667887685	0.05526807713043347	0	0.795514640960819	0.72129671838845	0.9862108005862037	0	\N	\N	\N
16432	3	11	-5.798030871764431	-5.798030871764431	9.767195044548606	0.005955321667887685	0.05526807713043347	0	0.795514640960819	0.72129671838845	0.9862108005862037	0	\N	\N	\N
16433	3	11	-0.16266546532278986	-0.16266546532278986	3.0483966253652253	0	0	0	0.37312011718750004	0.345947265625	0.991913459425327	0	\N	\N	\N
16437	3	11	-1.2857898847359295	-1.2857898847359295	9.650294944048195	0	0	0.006251999917850165	0.9658725048293625	0.9247842170160296	0.528169014084507	0	\N	\N	\N
16438	2	11	-3.0918923582937294	-3.0918923582937294	10.264181280426225	0	0.2664642107888444	0	0.93093617268866	0.9015733582067406	1	0	\N	\N	\N
32769	1	11	3.114115177951814	3.114115177951814	10.088931473711426	0	0.32758844826839084	0	0.9723905898521318	0.8774307268441156	1	0	\N	\N	\N
\.


--
-- Data for Name: store; Type: TABLE DATA; Schema: layoutenv; Owner: -
--

COPY layoutenv.store (id, shards, version, deleted_bytes) FROM stdin;
53775946f0a7cb0fd132add8	2	3	1786
\.


--
-- Name: episode_keys; Type: SEQUENCE SET; Schema: layoutenv; Owner: -
--

SELECT pg_catalog.setval('layoutenv.episode_keys', 32769, true);


--
-- Name: episodes episodes_id_key; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.episodes
    ADD CONSTRAINT episodes_id_key UNIQUE (id);


--
-- Name: episodes episodes_pkey; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.episodes
    ADD CONSTRAINT episodes_pkey PRIMARY KEY (key);


--
-- Name: episodes episodes_shard_position_key; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.episodes
    ADD CONSTRAINT episodes_shard_position_key UNIQUE (shard, "position");


--
-- Name: media media_pkey; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.media
    ADD CONSTRAINT media_pkey PRIMARY KEY (hash);


--
-- Name: media_uses media_uses_pkey; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.media_uses
    ADD CONSTRAINT media_uses_pkey PRIMARY KEY (hash, episode);


--
-- Name: shards shards_pkey; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.shards
    ADD CONSTRAINT shards_pkey PRIMARY KEY (shard);


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: layoutenv; Owner: -
--

ALTER TABLE ONLY layoutenv.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (episode, step);


--
-- Name: steps_ended; Type: INDEX; Schema: layoutenv; Owner: -
--

CREATE INDEX steps_ended ON layoutenv.steps USING btree (ended_at) WHERE (ended_at IS NOT NULL);


--
-- PostgreSQL database dump complete
--


