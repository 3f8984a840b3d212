paper: Dinh et al. (2019), A data-driven approach to predicting diabetes and cardiovascular disease with machine learning
minutes: 3
# Topics of the catalog: osmolality, and the values that show who is in the fasting subsample.
leaks: [computed_from_glucose, fasting_subsample, depends_on_fasting]
top_features: 24
# Tables 4, 5 and 6. A model's figures are its AUC, precision, recall and F1.
blocks:
  Case I 1999-2014:
    task: nhanes_diabetes_paper
    years: [1999, 2014]
    counts: {variables: 123, negatives: 15599, positives: 5532}
    ranks_features: true
    no labs:
      logistic: [0.827, 0.75, 0.75, 0.75]
      svm: [0.849, 0.77, 0.77, 0.77]
      forest: [0.855, 0.78, 0.78, 0.78]
      xgboost: [0.862, 0.78, 0.78, 0.78]
      final: [0.859, 0.78, 0.78, 0.78]
    labs:
      logistic: [0.866, 0.79, 0.79, 0.79]
      svm: [0.887, 0.81, 0.81, 0.81]
      forest: [0.937, 0.86, 0.86, 0.86]
      xgboost: [0.957, 0.89, 0.89, 0.89]
      final: [0.944, 0.87, 0.87, 0.87]
  Case II 1999-2014:
    task: nhanes_prediabetes_paper
    years: [1999, 2014]
    counts: {variables: 123, negatives: 9944, positives: 6482}
    no labs:
      logistic: [0.732, 0.67, 0.67, 0.67]
      svm: [0.734, 0.68, 0.68, 0.68]
      forest: [0.731, 0.67, 0.67, 0.67]
      xgboost: [0.734, 0.67, 0.67, 0.67]
      final: [0.737, 0.68, 0.68, 0.68]
    labs:
      logistic: [0.724, 0.67, 0.67, 0.67]
      svm: [0.737, 0.68, 0.68, 0.68]
      forest: [0.738, 0.68, 0.68, 0.68]
      xgboost: [0.802, 0.74, 0.74, 0.74]
      final: [0.783, 0.71, 0.71, 0.71]
  Case I 2003-2014:
    task: nhanes_diabetes_paper
    years: [2003, 2014]
    counts: {variables: 168, negatives: 11977, positives: 4466}
    no labs:
      logistic: [0.800, 0.72, 0.72, 0.72]
      svm: [0.822, 0.75, 0.75, 0.75]
      forest: [0.841, 0.77, 0.76, 0.76]
      xgboost: [0.837, 0.75, 0.75, 0.75]
      final: [0.834, 0.75, 0.75, 0.75]
    labs:
      logistic: [0.877, 0.80, 0.80, 0.80]
      svm: [0.882, 0.81, 0.80, 0.80]
      forest: [0.939, 0.86, 0.86, 0.86]
      xgboost: [0.962, 0.89, 0.89, 0.89]
      final: [0.948, 0.88, 0.88, 0.88]
  Case II 2003-2014:
    task: nhanes_prediabetes_paper
    years: [2003, 2014]
    counts: {variables: 168, negatives: 7503, positives: 5133}
    no labs:
      logistic: [0.718, 0.66, 0.66, 0.66]
      svm: [0.716, 0.66, 0.66, 0.66]
      forest: [0.719, 0.67, 0.67, 0.66]
      xgboost: [0.725, 0.67, 0.67, 0.67]
      final: [0.725, 0.66, 0.66, 0.66]
    labs:
      logistic: [0.738, 0.68, 0.68, 0.68]
      svm: [0.737, 0.68, 0.68, 0.68]
      forest: [0.740, 0.68, 0.68, 0.67]
      xgboost: [0.834, 0.75, 0.75, 0.75]
      final: [0.798, 0.72, 0.72, 0.72]
  Cardiovascular 2007-2014:
    task: nhanes_cvd
    years: [2007, 2014]
    counts: {variables: 131, negatives: 7012, positives: 1447}
    ranks_features: true
    no labs:
      logistic: [0.822, 0.74, 0.74, 0.74]
      svm: [0.816, 0.74, 0.74, 0.74]
      forest: [0.829, 0.75, 0.74, 0.74]
      xgboost: [0.830, 0.74, 0.74, 0.74]
      final: [0.831, 0.75, 0.75, 0.75]
    labs:
      logistic: [0.827, 0.75, 0.75, 0.75]
      svm: [0.825, 0.75, 0.75, 0.75]
      forest: [0.836, 0.76, 0.76, 0.76]
      xgboost: [0.838, 0.76, 0.76, 0.76]
      final: [0.839, 0.76, 0.76, 0.76]
differences:
  - The paper does not list its variables. Ours pass its scan and are also named in the seeds, since only those have a leak ruling.
  - Variables come harmonised, with refusals blanked, skipped questions filled and repeated readings averaged. Gaps take the mean.
  - The cardiovascular cohort is every adult who meets the paper's stated rule, which does not give its 8,459.
  - Only training rows are downsampled. Precision, recall and F1 weigh both classes alike, as a balanced test set does.
  - The paper gives no grids. Ours are small, and searched once on the 80%, which overlaps the ten folds as it did there.
  - The ensemble's formula is lost from the text. We weigh by AUC squared.
  - With labs, the diabetes protocol is given osmolality and the fasting subsample's values, which leak. Those runs are marked.
  - Our default uses all features that do not leak, prescriptions included, and five folds that keep sampling units whole.
