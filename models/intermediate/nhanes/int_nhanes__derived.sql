-- One row a participant: features worked out from other features.
{{ config(materialized='view') }}

select
    patient_id,

    waist_cm / height_cm as waist_to_height,
    waist_cm / sqrt(weight_kg) as weight_adjusted_waist,
    -- Krakauer and Krakauer, 2012.
    (waist_cm / 100) / (pow(bmi, 2 / 3) * sqrt(height_cm / 100)) as body_shape_index,
    waist_cm / arm_circumference_cm as waist_to_arm,
    waist_cm / thigh_circumference_cm as waist_to_thigh,
    waist_cm / upper_leg_length_cm as waist_to_leg_length,
    upper_leg_length_cm / height_cm as leg_length_to_height,
    arm_circumference_cm / sqrt(weight_kg) as weight_adjusted_arm,
    subscapular_skinfold_mm / triceps_skinfold_mm as trunk_to_arm_skinfold,

    reported_weight_kg / pow(reported_height_cm / 100, 2) as reported_bmi,
    greatest_weight_kg / pow(coalesce(height_cm, reported_height_cm) / 100, 2) as greatest_bmi,
    weight_at_25_kg / pow(coalesce(height_cm, reported_height_cm) / 100, 2) as bmi_at_25,
    weight_ten_years_ago_kg / pow(coalesce(height_cm, reported_height_cm) / 100, 2) as bmi_ten_years_ago,
    greatest_weight_kg - reported_weight_kg as weight_lost_kg,
    1 - weight_kg / greatest_weight_kg as share_below_greatest_weight,
    reported_weight_kg - weight_year_ago_kg as weight_gain_in_year_kg,
    reported_weight_kg - weight_ten_years_ago_kg as weight_gain_in_ten_years_kg,
    greatest_weight_kg - weight_at_25_kg as greatest_gain_since_25_kg,
    age_years - age_at_greatest_weight as years_since_greatest_weight,
    weight_kg - reported_weight_kg as unreported_weight_kg,

    systolic_mmhg - diastolic_mmhg as pulse_pressure_mmhg,
    (systolic_mmhg + 2 * diastolic_mmhg) / 3 as mean_arterial_mmhg,
    systolic_mmhg * pulse_per_minute as rate_pressure_product,

    4 * carbohydrate_g / nullif(energy_kcal, 0) as carbohydrate_energy_share,
    4 * sugar_g / nullif(energy_kcal, 0) as sugar_energy_share,
    4 * protein_g / nullif(energy_kcal, 0) as protein_energy_share,
    9 * fat_g / nullif(energy_kcal, 0) as fat_energy_share,
    1000 * fiber_g / nullif(energy_kcal, 0) as fiber_g_per_1000_kcal,
    1000 * dietary_sodium_mg / nullif(energy_kcal, 0) as sodium_mg_per_1000_kcal,

    case
        when raw_drinking_days_per_period = 0 then 0
        when raw_drinking_days_per_period * raw_drinking_periods_per_year > 365 then 365
        else coalesce(raw_drinking_days_per_period * raw_drinking_periods_per_year, raw_drinking_days_per_year)
    end as drinking_days_per_year,
    drinking_days_per_year * drinks_per_drinking_day / 52 as drinks_per_week,

    -- CKD-EPI 2021, which has no term for race (Inker and others, 2021). It is for adults.
    serum_creatinine_mg_dl / (case sex when 'female' then 0.7 when 'male' then 0.9 end) as relative_creatinine,
    case
        when age_years < 18 then null
        when relative_creatinine > 1 then pow(relative_creatinine, -1.2)
        else pow(relative_creatinine, case sex when 'female' then -0.241 else -0.302 end)
    end * 142 * pow(0.9938, age_years) * (case sex when 'female' then 1.012 else 1 end) as egfr_ml_min,
    100 * urine_albumin_ug_ml / nullif(urine_creatinine_mg_dl, 0) as urine_albumin_to_creatinine_mg_g,
    total_cholesterol_mg_dl - hdl_cholesterol_mg_dl as non_hdl_cholesterol_mg_dl,
    serum_triglycerides_mg_dl / hdl_cholesterol_mg_dl as triglycerides_to_hdl,
    ast_u_l / nullif(alt_u_l, 0) as ast_to_alt,
    neutrophil_percent / nullif(lymphocyte_percent, 0) as neutrophils_to_lymphocytes
from {{ ref('int_nhanes__participants') }}
