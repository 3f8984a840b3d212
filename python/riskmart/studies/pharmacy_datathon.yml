paper: Harrison's entry to the Melbourne Datathon 2017, which came third
minutes: 3
task: pharmacy_diabetes
holdout_share: 0.5
# Subgroups of ml.metrics, each with its condition on the patient mart.
starting: {subgroup: no prior diabetes drug, where: has_prior_diabetes_drug = 0}
stopping: {subgroup: prior diabetes drug, where: has_prior_diabetes_drug = 1}
# The write-up gives no score. These are from other entrants' notes on the same data.
published: {flag: 0.94182, all: 0.971, starting: 0.753}
differences:
  - The Datathon's data is not public, so these are the patients in RISKMART_DATA. Half of them, at random, are the test set, as there.
  - The write-up gives no score. The published figures are other entrants', on the Datathon's data.
  - There are 6 bootstrap replicates, not 60. A copy of the recipe, given as --recipe, can have up to 60.
  - Linear models and trees see the same columns of our marts. Codes that fewer than 20 patients have are left out.
  - The SVD is fitted on the training patients alone and frozen. The entry included the test patients.
  - The Student-t prior (3 degrees of freedom, scale 0.02) and the search for the blend's weights are ours, as the write-up omits them.
  - NUTS runs in numpyro, not Stan, from a ridge fit and with at most 31 steps a draw.
  - Penalties and rounds are chosen on the rows that give the out-of-bag figures, which flatters those. The test figures are clean.
