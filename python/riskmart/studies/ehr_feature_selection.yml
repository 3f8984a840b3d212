paper: Devireddy, Dunn and Sherman, A Feature-Selection Based Approach for the Detection of Diabetes in Electronic Health Record Data
minutes: 3
task: practice_fusion_diabetes_paper
# The scrubbing left patients with no medication, nearly all diabetic. The other task leaves them out.
leaks:
  - medication_count
  - medication_name_count
  - medications_per_visit
  - medications_per_year
  - cardiometabolic_drugs_per_medication
task_without_leak: practice_fusion_diabetes
patients: {training: 5200, test: 1800, holdout: 2948}
depth: 0.083
only_saved: [figure_2]
# What survives in the text. Most cells of Tables 3 to 6 do not.
features: {all: 980, pca: 275, pruned_80: 679, pruned_25: 421, cfs: 13, by_forest: 50, by_lasso: 136}
published:
  holdout:
    forest_25: {lift_at_8.3: 3.63, lift_at_prevalence: null}
    top_15: {lift_at_8.3: null, lift_at_prevalence: null}
  test:
    forest_25: {lift_at_8.3: 3.17}
    top_15: {lift_at_prevalence: 2.55}
    lasso.pruned_80.raw: {lift_at_8.3: 3.03, lift_at_prevalence: 2.49}
    ridge.all.standardized: {accuracy: 0.8509}
    ridge.pca: {accuracy: 0.8423}
differences:
  - The paper's split is not published, so our holdout has other patients. Its prevalence was 18.0%, which raises lift.
  - The features are our marts', not the paper's 1,043, and codes for diabetes and its complications are barred. The paper kept them.
  - Among all the paper's patients, having no medication gives the label away, so those runs are marked. The last row leaves such patients out.
  - The figures are only as real as the tables in RISKMART_DATA. With stand-ins for any of Kaggle's, they do not rank against the paper's.
  - Forests have 100 trees and leaves of 3 or more, not 300 and 1, and the one that ranks features has 100, not 1,000.
  - SVMs and boosted trees (XGBoost, not gbm) are tuned over two settings in two folds. An SVM votes by its Platt probability.
  - Selection and tuning are done again on the 7,000. Tables 1 and 2 and Figure 2 are from that fit.
  - Ensembles' members are chosen on the test split, so their figures there flatter them, as in the paper. The holdout's do not.
