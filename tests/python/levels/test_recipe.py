import riskmart


def test_the_recipe_trains_explains_and_scores(warehouse):
    run = riskmart.train("pharmacy_diabetes", recipe="best_levels")
    [auc] = [row["value"] for row in run["metrics"] if (row["model"], row["metric"]) == ("final", "auc")]
    assert auc > 0.8
    assert warehouse.rows("select round(sum(importance), 3) from ml.features") == [(1,)]
    scored = riskmart.score("pharmacy_diabetes")["scored"]
    assert warehouse.rows("select count(*) from ml.scores where probability between 0 and 1") == [(scored,)]
