paper: healthcareai's vignette, Identifying and Using Best Levels
minutes: 0.5
# The vignette's example, read from this folder of RISKMART_DATA if it is there.
example:
  folder: pima
  tables: [pima_diabetes.csv, pima_meds.csv]
  arguments: {id: patient_id, groups: medication, outcome: diabetes, n_levels: 4}
  published: [metoprolol, insulin, prednisone, metformin]
# The first of these that has patients.
tasks: [pharmacy_diabetes, nhanes_diabetes, practice_fusion_diabetes]
# The vignette's formula and defaults, in place of the recipe's.
documented: {method: documented, min_obs: 1}
differences:
  - The example uses the pima_meds that healthcareai ships, not the one that the vignette generates. Its default column is our own score.
  - The vignette reports no AUC. We add one, with the levels chosen inside each fold, beside our default, which keeps all common codes.
