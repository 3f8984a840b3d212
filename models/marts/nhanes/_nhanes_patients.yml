models:
  - name: nhanes_patients
    description: >
      One row an NHANES participant of any age, harmonised across cycles. A feature is null where the cycle
      did not ask, the participant was not eligible, or the answer was refused or not known.
    columns:
      - name: patient_id
        description: CDC's SEQN, as text.
      - name: index_date
        description: Always null, since NHANES sees each participant once.
      - name: cycle
        description: The survey cycle, such as 2013-2014.
        config: {meta: {unit: category, topic: design, origin: file name}}
      - name: cycle_start
        description: The first year of the cycle.
        config: {meta: {unit: year, topic: design, origin: file name}}
      - name: is_pooled
        description: "0 for 2017-2018 when 2017-2020, which holds the same people, is loaded too. Filter on it to count across cycles."
        config: {meta: {unit: 0 or 1, topic: design, origin: derived}}
      - name: pooled_interview_weight
        description: Weight for interview answers over all loaded cycles together; 0 for those outside the pool.
        config: {meta: {unit: people, topic: design, origin: derived}}
      - name: pooled_exam_weight
        description: Weight for examination results over all loaded cycles together; 0 for those outside the pool.
        config: {meta: {unit: people, topic: design, origin: derived}}
      - name: pooled_fasting_weight
        description: Weight for the fasting subsample over all loaded cycles together; 0 for those outside the pool.
        config: {meta: {unit: people, topic: design, origin: derived}}
      - name: pooled_diet_weight
        description: Weight for the diet recall over all loaded cycles together; 0 for those outside the pool.
        config: {meta: {unit: people, topic: design, origin: derived}}
      - name: was_examined
        description: Came to the examination, beyond the home interview.
        config: {meta: {unit: 0 or 1, topic: design}}
      - name: stratum
        description: Masked variance stratum.
        config: {meta: {unit: id, topic: design}}
      - name: psu
        description: Masked primary sampling unit, numbered within its stratum.
        config: {meta: {unit: id, topic: design}}
      - name: interview_weight
        description: Interview weight, for estimates within one cycle.
        config: {meta: {unit: people, topic: design}}
      - name: exam_weight
        description: Examination weight, for estimates within one cycle.
        config: {meta: {unit: people, topic: design}}
      - name: fasting_weight
        description: Fasting subsample weight, for estimates within one cycle.
        config: {meta: {unit: people, topic: design}}
      - name: diet_weight
        description: First diet recall weight, for estimates within one cycle.
        config: {meta: {unit: people, topic: design}}
      - name: ogtt_weight
        description: Glucose tolerance subsample weight, for estimates within one cycle.
        config: {meta: {unit: people, topic: design}}
      - name: phlebotomy_weight
        description: Weight for blood tests in 2021-2023.
        config: {meta: {unit: people, topic: design}}
      - name: age_years
        description: Age at screening. CDC caps it at 85 until 2006 and at 80 after.
        config: {meta: {unit: years}}
      - name: sex
        description: Sex, female or male.
        config: {meta: {unit: category}}
      - name: ethnicity
        description: Race and Hispanic origin, in the five groups that every cycle has.
        config: {meta: {unit: category}}
      - name: is_asian
        description: Non-Hispanic Asian, released from 2011.
        config: {meta: {unit: 0 or 1}}
      - name: is_pregnant
        description: Pregnant at the examination; null when not assessed.
        config: {meta: {unit: 0 or 1, topic: design}}
      - name: education_level
        description: Education, from under 9th grade (1) to college graduate (5).
        config: {meta: {unit: 1 to 5}}
      - name: marital_status
        description: Partnered, formerly married or never married.
        config: {meta: {unit: category}}
      - name: is_us_born
        description: Born in the 50 states or Washington, DC.
        config: {meta: {unit: 0 or 1}}
      - name: household_size
        description: People in the household, capped at 7.
        config: {meta: {unit: people}}
      - name: family_size
        description: People in the family, capped at 7.
        config: {meta: {unit: people}}
      - name: household_income_band
        description: Household income, from under $5,000 (1) to $75,000 or more (11).
        config: {meta: {unit: 1 to 11}}
      - name: income_to_poverty_ratio
        description: Family income over the poverty line, capped at 5.
        config: {meta: {unit: ratio}}
      - name: has_job
        description: Had a job or business last week.
        config: {meta: {unit: 0 or 1}}
      - name: weight_kg
        description: Measured weight.
        config: {meta: {unit: kg}}
      - name: height_cm
        description: Measured standing height.
        config: {meta: {unit: cm}}
      - name: bmi
        description: Body mass index from measured weight and height.
        config: {meta: {unit: kg/m2}}
      - name: waist_cm
        description: Waist circumference.
        config: {meta: {unit: cm}}
      - name: upper_leg_length_cm
        description: Length of the upper leg.
        config: {meta: {unit: cm}}
      - name: upper_arm_length_cm
        description: Length of the upper arm.
        config: {meta: {unit: cm}}
      - name: arm_circumference_cm
        description: Circumference of the upper arm.
        config: {meta: {unit: cm}}
      - name: thigh_circumference_cm
        description: Circumference of the thigh, measured until 2006.
        config: {meta: {unit: cm}}
      - name: calf_circumference_cm
        description: Greatest circumference of the calf, measured until 2006.
        config: {meta: {unit: cm}}
      - name: triceps_skinfold_mm
        description: Skinfold over the triceps, measured until 2010.
        config: {meta: {unit: mm}}
      - name: subscapular_skinfold_mm
        description: Skinfold below the shoulder blade, measured until 2010.
        config: {meta: {unit: mm}}
      - name: systolic_mmhg
        description: Systolic pressure, the mean of all readings. By ear until 2018, by oscillometer in 2017-2020 and after.
        config: {meta: {unit: mmHg}}
      - name: diastolic_mmhg
        description: Diastolic pressure, the mean of all readings above zero.
        config: {meta: {unit: mmHg}}
      - name: pulse_per_minute
        description: Resting pulse.
        config: {meta: {unit: per minute}}
      - name: has_irregular_pulse
        description: The examiner found the pulse irregular.
        config: {meta: {unit: 0 or 1}}
      - name: told_high_blood_pressure
        description: Ever told of high blood pressure.
        config: {meta: {unit: 0 or 1}}
      - name: told_high_blood_pressure_twice
        description: Told of high blood pressure at two or more visits.
        config: {meta: {unit: 0 or 1}}
      - name: age_told_high_blood_pressure
        description: Age when first told of high blood pressure.
        config: {meta: {unit: years}}
      - name: prescribed_blood_pressure_drug
        description: Ever told to take medicine for blood pressure.
        config: {meta: {unit: 0 or 1}}
      - name: takes_blood_pressure_drug
        description: Now takes medicine for blood pressure.
        config: {meta: {unit: 0 or 1}}
      - name: had_cholesterol_checked
        description: Ever had blood cholesterol checked.
        config: {meta: {unit: 0 or 1}}
      - name: time_since_cholesterol_check
        description: Last cholesterol check, from within a year (1) to five or more years ago (4), or never (5).
        config: {meta: {unit: 1 to 5}}
      - name: told_high_cholesterol
        description: Ever told of high cholesterol.
        config: {meta: {unit: 0 or 1}}
      - name: prescribed_cholesterol_drug
        description: Ever told to take medicine for cholesterol.
        config: {meta: {unit: 0 or 1}}
      - name: takes_cholesterol_drug
        description: Now takes medicine for cholesterol.
        config: {meta: {unit: 0 or 1}}
      - name: reported_height_cm
        description: Self-reported height.
        config: {meta: {unit: cm}}
      - name: reported_weight_kg
        description: Self-reported weight.
        config: {meta: {unit: kg}}
      - name: weight_year_ago_kg
        description: Self-reported weight a year ago.
        config: {meta: {unit: kg}}
      - name: weight_ten_years_ago_kg
        description: Self-reported weight ten years ago, asked from age 36.
        config: {meta: {unit: kg}}
      - name: weight_at_25_kg
        description: Self-reported weight at age 25, asked from age 27.
        config: {meta: {unit: kg}}
      - name: height_at_25_cm
        description: Self-reported height at age 25, asked from age 50.
        config: {meta: {unit: cm}}
      - name: greatest_weight_kg
        description: Self-reported greatest weight, pregnancy aside.
        config: {meta: {unit: kg}}
      - name: age_at_greatest_weight
        description: Age when heaviest.
        config: {meta: {unit: years}}
      - name: weight_self_image
        description: Sees self as underweight (-1), about right (0) or overweight (1).
        config: {meta: {unit: "-1 to 1"}}
      - name: weight_wish
        description: Would like to weigh less (-1), the same (0) or more (1).
        config: {meta: {unit: "-1 to 1"}}
      - name: lost_weight_on_purpose
        description: A loss of 10 pounds or more in the past year was meant; null without such a loss.
        config: {meta: {unit: 0 or 1}}
      - name: tried_to_lose_weight
        description: Tried to lose weight in the past year.
        config: {meta: {unit: 0 or 1}}
      - name: told_overweight
        description: Ever told by a doctor of being overweight.
        config: {meta: {unit: 0 or 1, topic: weight_history}}
      - name: energy_kcal
        description: Energy in the 24-hour diet recall.
        config: {meta: {unit: kcal}}
      - name: protein_g
        description: Protein in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: carbohydrate_g
        description: Carbohydrate in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: sugar_g
        description: Sugars in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: fiber_g
        description: Fiber in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: fat_g
        description: Fat in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: saturated_fat_g
        description: Saturated fat in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: monounsaturated_fat_g
        description: Monounsaturated fat in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: polyunsaturated_fat_g
        description: Polyunsaturated fat in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: dietary_cholesterol_mg
        description: Cholesterol in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_sodium_mg
        description: Sodium in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_potassium_mg
        description: Potassium in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_calcium_mg
        description: Calcium in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_magnesium_mg
        description: Magnesium in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_phosphorus_mg
        description: Phosphorus in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_iron_mg
        description: Iron in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: dietary_zinc_mg
        description: Zinc in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: vitamin_c_mg
        description: Vitamin C in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: folate_mcg
        description: Folate in the 24-hour diet recall.
        config: {meta: {unit: mcg}}
      - name: caffeine_mg
        description: Caffeine in the 24-hour diet recall.
        config: {meta: {unit: mg}}
      - name: alcohol_g
        description: Alcohol in the 24-hour diet recall.
        config: {meta: {unit: g}}
      - name: is_on_special_diet
        description: On any special diet, a diabetic one included.
        config: {meta: {unit: 0 or 1, topic: diabetes_diet}}
      - name: is_on_diabetic_diet
        description: On a diabetic diet.
        config: {meta: {unit: 0 or 1, topic: diabetes_diet}}
      - name: is_on_low_sugar_diet
        description: On a sugar-free or low-sugar diet.
        config: {meta: {unit: 0 or 1, topic: diabetes_diet}}
      - name: table_salt_use
        description: Adds salt at the table, from rarely (1) to very often (3); null for those who add none.
        config: {meta: {unit: 1 to 3}}
      - name: diet_quality
        description: Own rating of the diet, from excellent (1) to poor (5).
        config: {meta: {unit: 1 to 5}}
      - name: milk_frequency
        description: Milk in the past 30 days, from never (0) to daily (3).
        config: {meta: {unit: 0 to 3}}
      - name: meals_out_per_week
        description: Meals not prepared at home in the past week; 22 stands for over 21.
        config: {meta: {unit: meals}}
      - name: fast_food_meals_per_week
        description: Fast-food or pizza meals in the past week; 22 stands for over 21.
        config: {meta: {unit: meals}}
      - name: ready_meals_per_month
        description: Ready-to-eat foods in the past 30 days.
        config: {meta: {unit: meals}}
      - name: frozen_meals_per_month
        description: Frozen meals or pizzas in the past 30 days.
        config: {meta: {unit: meals}}
      - name: does_vigorous_recreation
        description: Does vigorous activity in leisure time. The question changed in 2007 and 2021.
        config: {meta: {unit: 0 or 1}}
      - name: does_moderate_recreation
        description: Does moderate activity in leisure time. The question changed in 2007 and 2021.
        config: {meta: {unit: 0 or 1}}
      - name: walks_or_cycles
        description: Walks or cycles to get to places. The question changed in 2007.
        config: {meta: {unit: 0 or 1}}
      - name: daily_activity_level
        description: Usual day, from sitting (1) to heavy work (4), asked until 2006.
        config: {meta: {unit: 1 to 4}}
      - name: does_vigorous_work
        description: Work involves vigorous activity.
        config: {meta: {unit: 0 or 1}}
      - name: does_moderate_work
        description: Work involves moderate activity.
        config: {meta: {unit: 0 or 1}}
      - name: moderate_work_days
        description: Days of moderate activity at work.
        config: {meta: {unit: days a week}}
      - name: vigorous_recreation_days
        description: Days of vigorous activity in leisure time.
        config: {meta: {unit: days a week}}
      - name: moderate_recreation_days
        description: Days of moderate activity in leisure time.
        config: {meta: {unit: days a week}}
      - name: days_active_an_hour
        description: Days with an hour or more of activity. Asked of children and teenagers only.
        config: {meta: {unit: days a week}}
      - name: sedentary_minutes
        description: Time spent sitting.
        config: {meta: {unit: minutes a day}}
      - name: smoked_100_cigarettes
        description: Has smoked at least 100 cigarettes in life.
        config: {meta: {unit: 0 or 1}}
      - name: smoking_status
        description: Smokes daily, on some days, formerly or never.
        config: {meta: {unit: category}}
      - name: age_started_smoking
        description: Age when regular smoking began.
        config: {meta: {unit: years}}
      - name: cigarettes_per_day
        description: Cigarettes on a smoking day in the past 30 days.
        config: {meta: {unit: cigarettes}}
      - name: cigarettes_per_day_before_quitting
        description: Cigarettes a day at the time of quitting.
        config: {meta: {unit: cigarettes}}
      - name: had_12_drinks_in_a_year
        description: Had 12 or more drinks in any one year, asked until 2016.
        config: {meta: {unit: 0 or 1}}
      - name: has_ever_drunk_alcohol
        description: Had 12 or more drinks in life; from 2017, any drink.
        config: {meta: {unit: 0 or 1}}
      - name: drinks_per_drinking_day
        description: Drinks on a drinking day in the past year; 0 for those who did not drink.
        config: {meta: {unit: drinks}}
      - name: ever_drank_heavily
        description: Ever had five or more drinks almost daily (four for women, from 2011).
        config: {meta: {unit: 0 or 1}}
      - name: sleep_hours
        description: Sleep on a weeknight.
        config: {meta: {unit: hours}}
      - name: snoring_frequency
        description: Snores, from never (0) to five or more nights a week (3).
        config: {meta: {unit: 0 to 3}}
      - name: told_doctor_of_sleep_trouble
        description: Ever told a doctor of trouble sleeping.
        config: {meta: {unit: 0 or 1}}
      - name: told_sleep_disorder
        description: Ever told of a sleep disorder.
        config: {meta: {unit: 0 or 1}}
      - name: low_interest_frequency
        description: Little interest in things over two weeks, from never (0) to nearly daily (3).
        config: {meta: {unit: 0 to 3}}
      - name: low_mood_frequency
        description: Felt down over two weeks, from never (0) to nearly daily (3).
        config: {meta: {unit: 0 to 3}}
      - name: tiredness_frequency
        description: Felt tired over two weeks, from never (0) to nearly daily (3).
        config: {meta: {unit: 0 to 3}}
      - name: diabetes_answer
        description: "Ever told of diabetes outside pregnancy: yes, no, borderline, or unsure (refused or did not know)."
        config: {meta: {unit: category}}
      - name: age_told_diabetes
        description: Age when first told of diabetes.
        config: {meta: {unit: years}}
      - name: takes_insulin
        description: Now takes insulin.
        config: {meta: {unit: 0 or 1}}
      - name: takes_diabetes_pills
        description: Now takes pills to lower blood sugar; null for those not asked.
        config: {meta: {unit: 0 or 1}}
      - name: told_prediabetes
        description: Ever told of prediabetes.
        config: {meta: {unit: 0 or 1}}
      - name: told_at_risk_of_diabetes
        description: Ever told of being at risk of diabetes.
        config: {meta: {unit: 0 or 1}}
      - name: had_recent_glucose_test
        description: Had a blood test for diabetes in the past three years.
        config: {meta: {unit: 0 or 1}}
      - name: had_gestational_diabetes
        description: Told of diabetes during a pregnancy; borderline counts as no.
        config: {meta: {unit: 0 or 1}}
      - name: has_been_pregnant
        description: Has ever been pregnant.
        config: {meta: {unit: 0 or 1}}
      - name: had_large_baby
        description: Had a baby of 9 pounds or more.
        config: {meta: {unit: 0 or 1}}
      - name: age_at_menarche
        description: Age at the first menstrual period.
        config: {meta: {unit: years}}
      - name: told_heart_failure
        description: Ever told of congestive heart failure.
        config: {meta: {unit: 0 or 1, topic: cardiovascular_history}}
      - name: told_coronary_heart_disease
        description: Ever told of coronary heart disease.
        config: {meta: {unit: 0 or 1, topic: cardiovascular_history}}
      - name: told_angina
        description: Ever told of angina.
        config: {meta: {unit: 0 or 1, topic: cardiovascular_history}}
      - name: told_heart_attack
        description: Ever told of a heart attack.
        config: {meta: {unit: 0 or 1, topic: cardiovascular_history}}
      - name: told_stroke
        description: Ever told of a stroke.
        config: {meta: {unit: 0 or 1, topic: cardiovascular_history}}
      - name: told_asthma
        description: Ever told of asthma.
        config: {meta: {unit: 0 or 1}}
      - name: told_arthritis
        description: Ever told of arthritis.
        config: {meta: {unit: 0 or 1}}
      - name: told_gout
        description: Ever told of gout.
        config: {meta: {unit: 0 or 1}}
      - name: told_emphysema
        description: Ever told of emphysema.
        config: {meta: {unit: 0 or 1}}
      - name: told_chronic_bronchitis
        description: Ever told of chronic bronchitis.
        config: {meta: {unit: 0 or 1}}
      - name: told_liver_condition
        description: Ever told of a liver condition.
        config: {meta: {unit: 0 or 1}}
      - name: told_thyroid_problem
        description: Ever told of a thyroid problem.
        config: {meta: {unit: 0 or 1}}
      - name: told_cancer
        description: Ever told of cancer.
        config: {meta: {unit: 0 or 1}}
      - name: told_weak_kidneys
        description: Ever told of weak or failing kidneys.
        config: {meta: {unit: 0 or 1}}
      - name: night_urinations
        description: Times up to urinate at night, capped at 5.
        config: {meta: {unit: times a night}}
      - name: has_urge_incontinence
        description: Leaked urine before reaching a toilet in the past year.
        config: {meta: {unit: 0 or 1}}
      - name: treated_for_anemia
        description: Treated for anemia in the past three months.
        config: {meta: {unit: 0 or 1}}
      - name: had_blood_transfusion
        description: Ever had a blood transfusion.
        config: {meta: {unit: 0 or 1}}
      - name: has_trouble_seeing
        description: Has trouble seeing even with glasses, asked until 2012.
        config: {meta: {unit: 0 or 1}}
      - name: had_chest_pain
        description: Ever had pain or discomfort in the chest, asked from age 40.
        config: {meta: {unit: 0 or 1}}
      - name: has_chest_pain_on_exertion
        description: Gets chest pain when walking uphill or hurrying.
        config: {meta: {unit: 0 or 1}}
      - name: had_severe_chest_pain
        description: Ever had severe chest pain for half an hour or more.
        config: {meta: {unit: 0 or 1}}
      - name: is_breathless_on_stairs
        description: Short of breath when hurrying or on a slight hill, asked from age 40.
        config: {meta: {unit: 0 or 1}}
      - name: is_kept_from_work
        description: A health problem prevents work.
        config: {meta: {unit: 0 or 1}}
      - name: is_limited_in_work
        description: A health problem limits the kind or amount of work.
        config: {meta: {unit: 0 or 1}}
      - name: needs_walking_aid
        description: Has difficulty walking without equipment.
        config: {meta: {unit: 0 or 1}}
      - name: has_memory_problems
        description: Limited by confusion or difficulty remembering.
        config: {meta: {unit: 0 or 1}}
      - name: has_family_diabetes
        description: A parent or sibling had diabetes. Until 2004 grandparents count too.
        config: {meta: {unit: 0 or 1, topic: family_history}}
      - name: has_family_heart_attack
        description: A parent or sibling had a heart attack or angina before 50. Until 2004 grandparents count too.
        config: {meta: {unit: 0 or 1, topic: family_history}}
      - name: has_family_asthma
        description: A parent or sibling had asthma. Until 2004 grandparents count too.
        config: {meta: {unit: 0 or 1, topic: family_history}}
      - name: general_health
        description: Own rating of health, from excellent (1) to poor (5).
        config: {meta: {unit: 1 to 5}}
      - name: health_change
        description: "Health against a year ago: worse (-1), the same (0) or better (1)."
        config: {meta: {unit: "-1 to 1"}}
      - name: has_usual_place_of_care
        description: Has a usual place to go for care.
        config: {meta: {unit: 0 or 1}}
      - name: care_visits_band
        description: "Care visits in the past year: none (0), 1, 2-3, 4-9, 10-12, or 13 and more (5)."
        config: {meta: {unit: 0 to 5}}
      - name: stayed_in_hospital
        description: Stayed in hospital overnight in the past year.
        config: {meta: {unit: 0 or 1}}
      - name: saw_mental_health_professional
        description: Saw a mental health professional in the past year.
        config: {meta: {unit: 0 or 1}}
      - name: has_health_insurance
        description: Has health insurance.
        config: {meta: {unit: 0 or 1}}
      - name: takes_prescription_drugs
        description: Took any prescription drug in the past month, diabetes and heart drugs included.
        config: {meta: {unit: 0 or 1, topic: any_drug}}
      - name: fasting_glucose_mg_dl
        description: Morning plasma glucose as released. The labels use this.
        config: {meta: {unit: mg/dL}}
      - name: bridged_fasting_glucose_mg_dl
        description: Morning plasma glucose, carried to the instrument used from 2015 by chaining CDC's forward equations.
        config: {meta: {unit: mg/dL}}
      - name: hba1c_percent
        description: Glycated hemoglobin.
        config: {meta: {unit: "%"}}
      - name: insulin_uu_ml
        description: Morning insulin.
        config: {meta: {unit: uU/mL}}
      - name: two_hour_glucose_mg_dl
        description: Glucose two hours into the tolerance test.
        config: {meta: {unit: mg/dL}}
      - name: serum_glucose_mg_dl
        description: Serum glucose from the biochemistry panel, fasting or not.
        config: {meta: {unit: mg/dL, topic: glycemia}}
      - name: osmolality_mmol_kg
        description: Serum osmolality, which the analyser computes from sodium, glucose and urea.
        config: {meta: {unit: mmol/kg, topic: computed_from_glucose}}
      - name: total_cholesterol_mg_dl
        description: Total cholesterol.
        config: {meta: {unit: mg/dL}}
      - name: hdl_cholesterol_mg_dl
        description: HDL cholesterol.
        config: {meta: {unit: mg/dL}}
      - name: ldl_cholesterol_mg_dl
        description: LDL cholesterol by Friedewald's formula, in the fasting subsample.
        config: {meta: {unit: mg/dL}}
      - name: fasting_triglycerides_mg_dl
        description: Triglycerides in the fasting subsample.
        config: {meta: {unit: mg/dL}}
      - name: serum_triglycerides_mg_dl
        description: Triglycerides from the biochemistry panel, fasting or not.
        config: {meta: {unit: mg/dL, topic: depends_on_fasting}}
      - name: serum_albumin_g_dl
        description: Serum albumin.
        config: {meta: {unit: g/dL}}
      - name: alt_u_l
        description: Alanine aminotransferase.
        config: {meta: {unit: U/L}}
      - name: ast_u_l
        description: Aspartate aminotransferase.
        config: {meta: {unit: U/L}}
      - name: alkaline_phosphatase_u_l
        description: Alkaline phosphatase.
        config: {meta: {unit: U/L}}
      - name: ggt_u_l
        description: Gamma-glutamyl transferase.
        config: {meta: {unit: U/L}}
      - name: lactate_dehydrogenase_u_l
        description: Lactate dehydrogenase.
        config: {meta: {unit: U/L}}
      - name: urea_nitrogen_mg_dl
        description: Blood urea nitrogen.
        config: {meta: {unit: mg/dL}}
      - name: serum_creatinine_mg_dl
        description: Serum creatinine, with CDC's corrections for 1999-2000 and 2005-2006.
        config: {meta: {unit: mg/dL}}
      - name: uric_acid_mg_dl
        description: Uric acid.
        config: {meta: {unit: mg/dL}}
      - name: serum_sodium_mmol_l
        description: Serum sodium.
        config: {meta: {unit: mmol/L}}
      - name: serum_potassium_mmol_l
        description: Serum potassium.
        config: {meta: {unit: mmol/L}}
      - name: chloride_mmol_l
        description: Serum chloride.
        config: {meta: {unit: mmol/L}}
      - name: bicarbonate_mmol_l
        description: Serum bicarbonate.
        config: {meta: {unit: mmol/L}}
      - name: serum_calcium_mg_dl
        description: Total serum calcium.
        config: {meta: {unit: mg/dL}}
      - name: serum_phosphorus_mg_dl
        description: Serum phosphorus.
        config: {meta: {unit: mg/dL, topic: depends_on_fasting}}
      - name: serum_iron_ug_dl
        description: Serum iron.
        config: {meta: {unit: ug/dL, topic: depends_on_fasting}}
      - name: bilirubin_mg_dl
        description: Total bilirubin.
        config: {meta: {unit: mg/dL, topic: depends_on_fasting}}
      - name: total_protein_g_dl
        description: Total serum protein.
        config: {meta: {unit: g/dL}}
      - name: globulin_g_dl
        description: Serum globulin.
        config: {meta: {unit: g/dL}}
      - name: white_cells_per_nl
        description: White cell count.
        config: {meta: {unit: "1000/uL"}}
      - name: lymphocyte_percent
        description: Lymphocytes among white cells.
        config: {meta: {unit: "%"}}
      - name: monocyte_percent
        description: Monocytes among white cells.
        config: {meta: {unit: "%"}}
      - name: neutrophil_percent
        description: Segmented neutrophils among white cells.
        config: {meta: {unit: "%"}}
      - name: eosinophil_percent
        description: Eosinophils among white cells.
        config: {meta: {unit: "%"}}
      - name: basophil_percent
        description: Basophils among white cells.
        config: {meta: {unit: "%"}}
      - name: lymphocytes_per_nl
        description: Lymphocyte count.
        config: {meta: {unit: "1000/uL"}}
      - name: monocytes_per_nl
        description: Monocyte count.
        config: {meta: {unit: "1000/uL"}}
      - name: neutrophils_per_nl
        description: Segmented neutrophil count.
        config: {meta: {unit: "1000/uL"}}
      - name: eosinophils_per_nl
        description: Eosinophil count.
        config: {meta: {unit: "1000/uL"}}
      - name: basophils_per_nl
        description: Basophil count.
        config: {meta: {unit: "1000/uL"}}
      - name: red_cells_per_pl
        description: Red cell count.
        config: {meta: {unit: million/uL}}
      - name: hemoglobin_g_dl
        description: Hemoglobin.
        config: {meta: {unit: g/dL}}
      - name: hematocrit_percent
        description: Hematocrit.
        config: {meta: {unit: "%"}}
      - name: mean_cell_volume_fl
        description: Mean red cell volume.
        config: {meta: {unit: fL}}
      - name: mean_cell_hemoglobin_pg
        description: Mean hemoglobin in a red cell.
        config: {meta: {unit: pg}}
      - name: red_cell_width_percent
        description: Red cell distribution width.
        config: {meta: {unit: "%"}}
      - name: platelets_per_nl
        description: Platelet count.
        config: {meta: {unit: "1000/uL"}}
      - name: mean_platelet_volume_fl
        description: Mean platelet volume.
        config: {meta: {unit: fL}}
      - name: urine_albumin_ug_ml
        description: Urine albumin.
        config: {meta: {unit: ug/mL}}
      - name: urine_creatinine_mg_dl
        description: Urine creatinine as released; the method changed in 2007.
        config: {meta: {unit: mg/dL}}
      - name: waist_to_height
        description: Waist over height.
        config: {meta: {unit: ratio, topic: body_measures, origin: derived}}
      - name: weight_adjusted_waist
        description: Waist over the square root of weight.
        config: {meta: {unit: cm/kg^0.5, topic: body_measures, origin: derived}}
      - name: body_shape_index
        description: "A Body Shape Index: waist adjusted for BMI and height."
        config: {meta: {unit: index, topic: body_measures, origin: derived}}
      - name: waist_to_arm
        description: Waist over upper arm circumference.
        config: {meta: {unit: ratio, topic: body_measures, origin: derived}}
      - name: waist_to_thigh
        description: Waist over thigh circumference.
        config: {meta: {unit: ratio, topic: body_measures, origin: derived}}
      - name: waist_to_leg_length
        description: Waist over upper leg length.
        config: {meta: {unit: ratio, topic: body_measures, origin: derived}}
      - name: leg_length_to_height
        description: Upper leg length over height.
        config: {meta: {unit: ratio, topic: body_measures, origin: derived}}
      - name: weight_adjusted_arm
        description: Upper arm circumference over the square root of weight.
        config: {meta: {unit: cm/kg^0.5, topic: body_measures, origin: derived}}
      - name: trunk_to_arm_skinfold
        description: Subscapular over triceps skinfold.
        config: {meta: {unit: ratio, topic: body_measures, origin: derived}}
      - name: reported_bmi
        description: Body mass index from self-reported weight and height.
        config: {meta: {unit: kg/m2, topic: weight_history, origin: derived}}
      - name: greatest_bmi
        description: Body mass index at the greatest weight.
        config: {meta: {unit: kg/m2, topic: weight_history, origin: derived}}
      - name: bmi_at_25
        description: Body mass index at the weight of age 25.
        config: {meta: {unit: kg/m2, topic: weight_history, origin: derived}}
      - name: bmi_ten_years_ago
        description: Body mass index at the weight of ten years ago.
        config: {meta: {unit: kg/m2, topic: weight_history, origin: derived}}
      - name: weight_lost_kg
        description: Greatest weight less present weight, both self-reported.
        config: {meta: {unit: kg, topic: weight_history, origin: derived}}
      - name: share_below_greatest_weight
        description: How far measured weight is below the greatest weight.
        config: {meta: {unit: share, topic: weight_history, origin: derived}}
      - name: weight_gain_in_year_kg
        description: Self-reported gain over a year; negative for a loss.
        config: {meta: {unit: kg, topic: weight_history, origin: derived}}
      - name: weight_gain_in_ten_years_kg
        description: Self-reported gain over ten years; negative for a loss.
        config: {meta: {unit: kg, topic: weight_history, origin: derived}}
      - name: greatest_gain_since_25_kg
        description: Greatest weight less weight at age 25.
        config: {meta: {unit: kg, topic: weight_history, origin: derived}}
      - name: years_since_greatest_weight
        description: Years since the greatest weight. Too low past the cap on age.
        config: {meta: {unit: years, topic: weight_history, origin: derived}}
      - name: unreported_weight_kg
        description: Measured less self-reported weight.
        config: {meta: {unit: kg, topic: weight_history, origin: derived}}
      - name: pulse_pressure_mmhg
        description: Systolic less diastolic pressure.
        config: {meta: {unit: mmHg, topic: blood_pressure, origin: derived}}
      - name: mean_arterial_mmhg
        description: Mean arterial pressure.
        config: {meta: {unit: mmHg, topic: blood_pressure, origin: derived}}
      - name: rate_pressure_product
        description: Systolic pressure times pulse.
        config: {meta: {unit: mmHg per minute, topic: blood_pressure, origin: derived}}
      - name: carbohydrate_energy_share
        description: Share of energy from carbohydrate.
        config: {meta: {unit: share, topic: diet, origin: derived}}
      - name: sugar_energy_share
        description: Share of energy from sugars.
        config: {meta: {unit: share, topic: diet, origin: derived}}
      - name: protein_energy_share
        description: Share of energy from protein.
        config: {meta: {unit: share, topic: diet, origin: derived}}
      - name: fat_energy_share
        description: Share of energy from fat.
        config: {meta: {unit: share, topic: diet, origin: derived}}
      - name: fiber_g_per_1000_kcal
        description: Fiber for the energy eaten.
        config: {meta: {unit: g/1000 kcal, topic: diet, origin: derived}}
      - name: sodium_mg_per_1000_kcal
        description: Sodium for the energy eaten.
        config: {meta: {unit: mg/1000 kcal, topic: diet, origin: derived}}
      - name: drinking_days_per_year
        description: Days with a drink in the past year; the middle of a band from 2017.
        config: {meta: {unit: days, topic: alcohol, origin: derived}}
      - name: drinks_per_week
        description: Drinks in an average week of the past year.
        config: {meta: {unit: drinks, topic: alcohol, origin: derived}}
      - name: other_drug_count
        description: Prescription ingredients taken, apart from diabetes and heart treatment. Null where drugs were not named.
        config: {meta: {unit: ingredients, topic: medication, origin: RXQ_RX}}
      - name: other_drug_class_count
        description: Prescription drug classes taken, apart from diabetes and heart treatment.
        config: {meta: {unit: classes, topic: medication, origin: RXQ_RX}}
      - name: egfr_ml_min
        description: Estimated glomerular filtration rate of an adult, by CKD-EPI 2021.
        config: {meta: {unit: mL/min/1.73 m2, topic: routine_lab, origin: derived, lab: true}}
      - name: urine_albumin_to_creatinine_mg_g
        description: Urine albumin over creatinine.
        config: {meta: {unit: mg/g, topic: routine_lab, origin: derived, lab: true}}
      - name: non_hdl_cholesterol_mg_dl
        description: Total less HDL cholesterol.
        config: {meta: {unit: mg/dL, topic: routine_lab, origin: derived, lab: true}}
      - name: triglycerides_to_hdl
        description: Serum triglycerides over HDL cholesterol.
        config: {meta: {unit: ratio, topic: depends_on_fasting, origin: derived, lab: true}}
      - name: ast_to_alt
        description: Aspartate over alanine aminotransferase.
        config: {meta: {unit: ratio, topic: routine_lab, origin: derived, lab: true}}
      - name: neutrophils_to_lymphocytes
        description: Neutrophils over lymphocytes.
        config: {meta: {unit: ratio, topic: routine_lab, origin: derived, lab: true}}
