-- One row a panel of a laboratory report.
select
    {{ guid_key('lab_panel_id') }} as lab_panel_key,
    {{ guid_key('lab_result_id') }} as lab_result_key,
    panel_name,
    source_file
from {{ source('practice_fusion', 'SyncLabPanel') }}
