-- One row a test of a panel.
select
    {{ guid_key('lab_observation_id') }} as lab_observation_key,
    {{ guid_key('lab_panel_id') }} as lab_panel_key,
    test_name,
    is_abnormal,
    source_file
from {{ source('practice_fusion', 'SyncLabObservation') }}
