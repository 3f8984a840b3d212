models:
  - name: int_nhanes__participants
    description: One row a participant. It has the mart's seed columns and these, which only feed other features.
    columns:
      - {name: raw_release_number, description: CDC's number for the cycle.}
      - {name: raw_four_year_interview_weight, description: Interview weight for 1999-2002 together.}
      - {name: raw_four_year_exam_weight, description: Examination weight for 1999-2002 together.}
      - {name: raw_four_year_fasting_weight, description: Fasting subsample weight for 1999-2002 together.}
      - {name: raw_four_year_diet_weight, description: Diet recall weight for 1999-2002 together.}
      - {name: raw_drinking_days_per_period, description: "Drinking days in a week, month or year, until 2016."}
      - {name: raw_drinking_periods_per_year, description: How many such periods a year has.}
      - {name: raw_drinking_days_per_year, description: "The middle of a band of drinking days, from 2017."}

  - name: int_nhanes__problems
    description: One row a fault in the files that must stop the build.
    data_tests: [stop_on_problems]
