# Rscript paper_methods.R FOLDER COLUMNS. Writes each method's CPU seconds and result into FOLDER.
suppressMessages({library(caret); library(glmnet); library(randomForest)})
arguments <- commandArgs(TRUE); setwd(arguments[1]); set.seed(0)
numbers <- function(name) readBin(name, "double", file.size(name) / 8)
table <- function(name) matrix(numbers(name), ncol = as.integer(arguments[2]), byrow = TRUE)
x <- table("x"); others <- table("others"); y <- factor(numbers("y"))
timed <- function(name, work, result = identity) {
  seconds <- sum(system.time(fitted <- work)[1:2])
  writeBin(as.double(c(seconds, result(fitted))), name)
}
for (cutoff in c(0.8, 0.25)) timed(paste("pruning", cutoff), findCorrelation(cor(x), cutoff))
timed("exact pruning 0.8", findCorrelation(cor(x), 0.8, exact = TRUE))
timed("lasso", cv.glmnet(x, y, family = "binomial", nfolds = 5),
      function(fit) predict(fit, others, s = "lambda.min", type = "response"))
timed("forest", randomForest(x, y, ntree = 300), function(fit) predict(fit, others, type = "prob")[, 2])
