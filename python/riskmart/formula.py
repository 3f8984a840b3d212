"""The arithmetic that turns a questionnaire's answers into a feature, as a tree that holds no code."""

import ast

from riskmart.errors import TaskError

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}

# A number, the name of an answer, or [operator, left, right].
Formula = float | str | list


def parse_formula(text: str) -> Formula:
    try:
        return _tree(ast.parse(text, mode="eval").body)
    except SyntaxError as error:
        raise TaskError(f"The formula {text!r} of questions.csv is not arithmetic on answers.") from error


def answers_in(formula: Formula) -> list[str]:
    if isinstance(formula, list):
        return answers_in(formula[1]) + answers_in(formula[2])
    return [formula] if isinstance(formula, str) else []


def _tree(node: ast.expr) -> Formula:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in OPERATORS:
            return [OPERATORS[type(operator)], _tree(left), _tree(right)]
    raise SyntaxError
