create schema if not exists ml;

create or replace table ml.runs (
    run_id varchar,
    task varchar,
    recipe varchar,
    created_at timestamp,
    is_champion boolean,
    is_synthetic boolean,
    uses_labs boolean,
    where_condition varchar,
    holdout_condition varchar,
    folds varchar,
    seed bigint,
    training_rows bigint,
    training_positives bigint,
    data_fingerprint varchar,
    versions json,
    format_version integer,
    study varchar,
    is_leaky boolean,
    patient_share double
);

create or replace table ml.predictions (
    run_id varchar,
    model varchar,
    split varchar,
    fold integer,
    patient_id varchar,
    index_date date,
    label integer,
    probability double
);

create or replace table ml.metrics (
    run_id varchar,
    model varchar,
    split varchar,
    subgroup varchar,
    metric varchar,
    value double,
    ci_low double,
    ci_high double,
    n bigint,
    positives bigint
);

create or replace table ml.comparisons (
    run_id varchar,
    rule varchar,
    split varchar,
    metric varchar,
    value double,
    ci_low double,
    ci_high double,
    n bigint,
    positives bigint
);

create or replace table ml.unknown_answers (
    run_id varchar,
    split varchar,
    unknown varchar,
    metric varchar,
    value double,
    ci_low double,
    ci_high double
);

create or replace table ml.features (
    run_id varchar,
    feature varchar,
    importance double
);

create or replace table ml.scores (
    task varchar,
    run_id varchar,
    patient_id varchar,
    index_date date,
    probability double,
    label integer,
    was_in_training boolean,
    scored_at timestamp,
    is_synthetic boolean,
    reasons struct(rank integer, feature varchar, description varchar, value varchar, contribution double)[]
);

create or replace table ml.drift (
    task varchar,
    run_id varchar,
    data_release varchar,
    feature varchar,
    kind varchar,
    status varchar,
    importance double,
    causes_refusal boolean,
    is_refused boolean,
    rows bigint,
    psi double,
    missing_share double,
    training_missing_share double,
    unseen_share double,
    training_unseen_share double,
    held_share double,
    training_held_share double,
    median double,
    training_median double
);

create or replace table ml.decisions (
    run_id varchar,
    champion_run_id varchar,
    is_promoted boolean,
    reason varchar,
    compared_on varchar,
    rows bigint,
    cases bigint,
    champion_log_loss double,
    challenger_log_loss double,
    log_loss_difference double,
    ci_low double,
    ci_high double,
    champion_calibration_intercept double,
    challenger_calibration_intercept double,
    champion_calibration_slope double,
    challenger_calibration_slope double
);

create or replace view ml.reasons as
select
    task,
    run_id,
    patient_id,
    index_date,
    probability,
    unnest(reasons, recursive := true)  -- noqa: AL03
from ml.scores;
