def test_train_score_and_look_around(warehouse):
    run = warehouse.json("train", "nhanes_cvd", "--where", "age_years >= 30")
    assert run["is_synthetic"]
    assert f"run_id: {run['run_id']}" in warehouse.run("score", "nhanes_cvd").stdout
    assert [listed["run_id"] for listed in warehouse.json("runs")] == [run["run_id"]]
    assert "nhanes_undiagnosed" in warehouse.run("tasks").stdout
    assert warehouse.json("query", "select distinct task from ml.scores") == [{"task": "nhanes_cvd"}]


def test_awkward_values_stay_valid_json_and_plain_text(warehouse):
    sql = "select 'nan'::double as a, 1.5 as a, date '2020-01-02' as day, 'x' || chr(10) || chr(27) as text"
    assert warehouse.json("query", sql) == [{"a": None, "a_2": 1.5, "day": "2020-01-02", "text": "x\n\x1b"}]
    assert warehouse.run("query", sql).stdout.splitlines()[1].endswith(r"x\n\x1b")


def test_an_error_is_one_message_on_stderr(warehouse, tmp_path):
    done = warehouse.run("tasks", RISKMART_HOME=str(tmp_path / "empty"))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: Nothing is built in")
    assert len(done.stderr.splitlines()) == 1
