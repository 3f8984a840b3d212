paper: A Machine Learning Classification Model for Detecting Prediabetes
minutes: 0.3
task: nhanes_told_at_risk
where: cycle_start between 2011 and 2014
shares: {training: 0.65, validation: 0.25, test: 0.10}
# The 19 of Table 1, read from their names, and the poverty ratio and blood pressures that the text adds.
inputs:
  [age_years, drinks_per_drinking_day, days_active_an_hour, education_level, family_size, sex, greatest_weight_kg,
  reported_height_cm, diet_quality, marital_status, milk_frequency, moderate_work_days, frozen_meals_per_month,
  ethnicity, smoked_100_cigarettes, reported_weight_kg, meals_out_per_week, ready_meals_per_month, walks_or_cycles,
  income_to_poverty_ratio, systolic_mmhg, diastolic_mmhg]
champion: forest
table_2:
  forest: {squared_error: 0.115, ks: 0.1298, auc: 0.593, captured_percent: 5.226}
  neural_network: {squared_error: 0.249, ks: 0.0, auc: 0.500, captured_percent: 5.074}
  svm: {squared_error: 0.192, ks: 0.032, auc: 0.501, captured_percent: 5.175}
  logistic: {squared_error: 0.117, ks: 0.072, auc: 0.539, captured_percent: 5.124}
  tree: {squared_error: 0.118, ks: 0.073, auc: 0.552, captured_percent: 5.256}
  boosting: {squared_error: 0.117, ks: 0.0903, auc: 0.545, captured_percent: 4.819}
differences:
  - The paper counts 22,867 people, more than 2011-2014 has. We take its adults who were asked whether they had been told of being at risk.
  - The paper names no NHANES variable, so the label and the inputs are read from its own names for them. One input is asked only of children.
  - Captured response takes "No" as the event, as the paper does, in the top 5%. The champion is chosen by the cases captured.
  - Only the forest's settings are published. The others are ours, and the SVM is linear with Platt's probabilities.
  - The champion is chosen on the validation rows, and the figures are from the test rows.
  - Our default uses all features that do not leak, family history included, and trains on the validation rows too.
