"""What `tlview fix` takes for the same results."""

import math

import pytest
from tlview._fix.comparison import compare
from tlview._fix.recording import FINAL_STATE, GRADIENTS, Process, Recording

RESULT = "the result of `step`"


def tensor(*numbers, dtype="float32"):
    return {"type": f"torch.{dtype}", "shape": [len(numbers)], "numbers": list(numbers)}


def run(result=None, printed=(), logged=(), **streams):
    names = {"gradients": GRADIENTS, "state": FINAL_STATE}
    turns = {names[name]: [values] for name, values in streams.items()}
    turns[RESULT] = [{"": result or tensor(1.0)}]
    return Recording([Process(), Process(0, turns, list(printed), list(logged))])


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        (tensor(1.0, 100.0), tensor(1.005, 100.0), "same"),
        (tensor(1.0, 100.0), tensor(1.02, 100.0), "different"),
        (tensor(1.0, dtype="bfloat16"), tensor(1.02, dtype="bfloat16"), "same"),
        (tensor(1.0, dtype="float64"), tensor(1.00001, dtype="float64"), "different"),
        (tensor(5000, dtype="int64"), tensor(5001, dtype="int64"), "different"),
        (tensor(1.0), tensor(1.0, dtype="float16"), "different"),
        (tensor(1.0), tensor(1.0, 1.0), "different"),
        (tensor(math.nan, math.inf), tensor(math.nan, math.inf), "same"),
        (tensor(1.0, math.inf), tensor(math.nan, math.inf), "different"),
    ],
)
def test_a_result_is_held_to_the_tolerance_of_its_type(old, new, outcome):
    assert compare(run(old), run(new)).outcome == outcome


def test_gradients_may_come_in_another_order_but_none_may_be_lost():
    both = run(gradients={"1": tensor(1.0), "2": tensor(2.0)})
    assert compare(both, run(gradients={"7": tensor(2.0), "8": tensor(1.0)})).outcome == "same"
    assert "gradients differ" in compare(both, run(gradients={"7": tensor(2.0)})).reason


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        (["loss 0.1234", "done"], ["done", "loss 0.1235"], "same"),
        (["took 1.5 s"], ["took 0.2 s"], "same"),
        (["tensor(1., grad_fn=<AddBackward0>)"], ["tensor(1., grad_fn=<Compiled>)"], "same"),
        (["loss 0.1234"], ["loss 0.1334"], "different"),
        (["step 1", "step 2"], ["step 1"], "different"),
        (["loss 0.5"], ["loss tensor(0.5)"], "different"),
    ],
)
def test_what_is_printed_must_agree_but_for_speed_and_rounding(old, new, outcome):
    assert compare(run(printed=old), run(printed=new)).outcome == outcome


def test_a_log_line_that_is_dropped_is_named():
    comparison = compare(run(logged=["shape 4"]), run())
    assert (comparison.outcome, comparison.notes) == ("same", ["`shape 4` is no longer logged."])


def test_another_order_and_a_new_gradient_of_zero_are_named():
    assert "another order" in compare(run(printed=["a", "b"]), run(printed=["b", "a"])).notes[0]
    one, two = {"1": tensor(1.0)}, {"1": tensor(1.0), "2": tensor(0.0)}
    assert "zero, not None" in compare(run(gradients=one), run(gradients=two)).notes[0]


def test_a_number_may_become_a_tensor_only_where_the_edit_says_so():
    number = run(state={"model.step": {"type": "float", "shape": [], "numbers": [3.0]}})
    converted = run(state={"model.step": {**tensor(3.0), "shape": []}})
    assert compare(number, converted).outcome == "different"
    assert compare(number, converted, tensors=["step"]).outcome == "same"


def test_what_varies_by_itself_is_left_out_unless_it_is_a_result():
    first, trial, repeat = (run(printed=[f"process {each}"]) for each in (1, 2, 3))
    comparison = compare(first, trial, repeat)
    assert comparison.outcome == "same"
    assert "could not be compared" in comparison.notes[0]
    assert compare(*(run(tensor(each)) for each in (1.0, 2.0, 3.0))).outcome == "not_comparable"
