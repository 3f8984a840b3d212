# Rscript metrics_against_r.R ROWS.csv THRESHOLD: the metrics of ROWS.csv by survey and pROC, as CSV.
suppressMessages({
  library(survey)
  library(pROC)
})
arguments <- commandArgs(trailingOnly = TRUE)
threshold <- as.numeric(arguments[2])
rows <- within(read.csv(arguments[1]), {
  flag <- as.numeric(probability >= threshold)
  odds <- qlogis(probability)
  brier <- (label - probability)^2
  log_loss <- -log(ifelse(label == 1, probability, 1 - probability))
  net_benefit <- flag * (label - (1 - label) * threshold / (1 - threshold))
})
say <- function(subgroup, metric, ...) cat(subgroup, metric, sprintf("%.12g", c(...)), "\n", sep = ",")

weighted_auc <- function(weights, data, score) {
  by_level <- rowsum(cbind(weights * data$label, weights * (1 - data$label)), data[[score]])
  sum(by_level[, 1] * (cumsum(by_level[, 2]) - by_level[, 2] / 2)) / prod(colSums(by_level))
}

whole <- svydesign(ids = ~psu, strata = ~stratum, weights = ~weight, data = rows, nest = TRUE)
# survey has no AUC, so its interval comes from the jackknife, which differs a little from linearisation.
jackknife <- as.svrepdesign(whole, type = "JKn")
for (subgroup in c("all", "part")) {
  is_in <- subgroup == "all" | rows$in_part == 1
  design <- whole[is_in, ]
  df <- degf(design)
  for (metric in c("brier", "log_loss", "net_benefit")) {
    estimate <- svymean(reformulate(metric), design)
    say(subgroup, paste0("weighted_", metric), coef(estimate), confint(estimate, df = df))
  }
  shares <- list(
    prevalence = svyciprop(~label, design, "xlogit", df = df),
    sensitivity = svyciprop(~flag, subset(design, label == 1), "xlogit", df = df),
    specificity = svyciprop(~ I(1 - flag), subset(design, label == 0), "xlogit", df = df),
    precision = svyciprop(~label, subset(design, flag == 1), "xlogit", df = df)
  )
  for (metric in names(shares)) say(subgroup, paste0("weighted_", metric), shares[[metric]], confint(shares[[metric]]))
  lines <- list(slope = label ~ odds, intercept = label ~ offset(odds))
  for (metric in names(lines)) {
    fit <- svyglm(lines[[metric]], design, family = quasibinomial, control = list(epsilon = 1e-12))
    say(subgroup, paste0("weighted_calibration_", metric), tail(coef(fit), 1), tail(confint(fit, ddf = df), 1))
  }
  aucs <- withReplicates(jackknife, function(weights, data) {
    both <- sapply(c("probability", "rule"), function(score) weighted_auc(weights * is_in, data, score))
    c(auc = both[[1]], difference = both[[1]] - both[[2]])
  })
  say(subgroup, "weighted_auc", coef(aucs)[1], confint(aucs, df = df)[1, ])
  say(subgroup, "weighted_auc_difference", coef(aucs)[2], confint(aucs, df = df)[2, ])
  curves <- lapply(rows[is_in, c("probability", "rule")], roc, response = rows$label[is_in], direction = "<", quiet = TRUE)
  say(subgroup, "auc", ci.auc(curves[[1]])[c(2, 1, 3)])
  paired <- roc.test(curves[[1]], curves[[2]], paired = TRUE)
  say(subgroup, "auc_difference", -diff(paired$estimate), paired$conf.int)
}
