description: An additive model of twelve answers that a person can give at home. `riskmart export` makes it a calculator.
folds: 5
models:
  additive:
    - riskmart.estimators.additive.AdditiveLogistic:
        optional: [waist_cm, ethnicity]
        shapes:
          age_years: {direction: rising, knots: [20, 45, 60, 80]}
          sex:
          reported_height_cm: {direction: falling, knots: [145, 195]}
          reported_bmi: {direction: rising, knots: [20, 32, 50]}
          waist_cm: {direction: rising, knots: [70, 140]}
          has_family_diabetes: {direction: rising}
          told_high_blood_pressure: {direction: rising}
          had_gestational_diabetes: {direction: rising}
          does_vigorous_recreation: {direction: falling}
          general_health: {direction: rising}
          # The more care someone gets, the likelier it is that diabetes has been found already.
          care_visits_band: {direction: falling, knots: [0, 2, 5]}
          ethnicity:
ensemble:
  riskmart.estimators.blend.CalibratedBlend:
