"""Each cause of a recompile is understood, and the remedy that tlview gives makes it go away."""

import pytest
from harness import answer

# By function: kind, source, was, now, and the words of the remedy that --fixed applies.
CAUSES = {
    "by_size": ("size", "batch", "4", "6", "mark_dynamic(batch, 0)"),
    "by_parameter_size": ("size", "weight", "4", "6", "force_parameter_static_shapes = False"),
    "by_marking": ("marking", None, None, None, "Mark the same dimensions"),
    "by_stride": ("stride", "batch", "8", "1", ".contiguous()"),
    "by_rank": ("rank", "batch", "2", "3", "Reshape"),
    "by_dtype": ("dtype", "batch", "float32", "float64", "Cast"),
    "by_device": ("device", "batch", "cpu", "meta", "one device"),
    "by_requires_grad": ("requires_grad", "batch", "False", "True", ".detach()"),
    "by_frozen_parameter": ("requires_grad", "layer.bias", "True", "False", "Freeze or unfreeze"),
    "step": (..., "self.param_groups[0]['lr']", "0.5", "0.25", "lr=torch.tensor"),
    "by_dispatch_keys": ("inference_tensor", "batch", ..., ..., ".clone()"),
    "by_tensor_type": ("type", "weight", "Tensor", "Parameter", "view_as"),
    "by_int": ("constant", "step", "3", "4", "as a tensor"),
    "by_int_used_as_size": ("constant", "length", "3", "5", "dynamic=True"),
    "by_float": ("constant", "rate", "0.5", "0.25", "as a tensor"),
    "by_bool": ("constant", "negate", "True", ..., "torch.where"),
    "by_str": ("constant", "split", "'train'", "'valid'", "outside the compiled function"),
    "by_none": ("constant", "scale", "None", "2", "the default"),
    "by_optional_tensor": ("type", "mask", "Tensor", "NoneType", "neutral tensor"),
    "by_list_length": ("length", "rows", "2", "3", "stack its tensors"),
    "by_dict_key_added": ("length", "batch", "1", "2", "the same keys"),
    "by_dict_key_removed": ("dict_keys", "batch", "present", "absent", "the same keys"),
    "by_dict_key_order": ("dict_keys", "batch", "'ids'", "'mask'", "the same order"),
    "by_set_contents": ("membership", "frozen", "present", "absent", "Test membership outside"),
    "by_argument_type": ("type", "pair", "list", "tuple", "one type"),
    "by_fresh_class": ("type", "options", "Options", "Options", "Define the class once"),
    "by_object_identity": ("identity", "owner", ..., ..., "once and reuse"),
    "by_enum": ("identity", "reduction", ..., ..., "branch on it outside"),
    "by_function_code": ("function", "transform", ..., ..., "one function"),
    "by_builtin_function": ("function", "activation", ..., ..., "varies outside"),
    "by_module_training": ("module_attribute", "model.training", "True", "False", "without compil"),
    "by_module_int": ("module_attribute", "layer.layer_idx", "2", "3", "register_buffer"),
    "by_module_hook": ("hooks", "model", "0", ..., "hooks before the first call"),
    "by_hasattr": ("attribute", "state", "absent", "present", "before the first call"),
    "by_global": ("global", "temperature", "2", "3", "in a tensor"),
    "by_closure": ("constant", "factor", "2", "3", "as a tensor"),
    "by_object_attribute": ("constant", "schedule.rate", "0.5", "0.25", "in a tensor"),
    "by_grad_mode": ("grad_mode", None, "on", "off", "the same grad mode"),
    "by_inference_mode": ("grad_mode", None, "off", "on", "the same grad mode"),
    "by_autocast": ("autocast", None, "off", "bfloat16", "the same `torch.autocast`"),
    "by_default_dtype": ("global_state", None, "float32", "float64", "Set it once"),
    "by_threads": ("global_state", None, "1", "2", "Set it once"),
    "by_deterministic": ("global_state", None, "off", "on", "Set it once"),
    "by_default_device": ("global_state", None, "None", "device(type='cpu')", "Set it once"),
    "by_function_mode": ("global_state", None, None, None, "Set it once"),
    "by_aliasing_begins": ("aliasing", "key", "distinct", "the same", "view_as"),
    "by_aliasing_ends": ("aliasing", "query", "the same", "distinct", "view_as"),
    "by_size_range": ("range", "batch", "2 to 16", "32", "a mask"),
    "by_size_divisibility": ("relation", "batch", "(batch.size()[0] % 4) == 0", "10", "Pad"),
    "by_size_specialised": ("size", "batch", "3", "5", "Python loop"),
    "by_size_one": ("range", "batch", "at least 2", "1", "mark_unbacked(batch, 0)"),
    "by_equal_sizes": ("relation", "image", ..., "12", "mark_dynamic` on each"),
    "by_shape_after_break": ("size", "___stack0", "4", "6", "where the tensor is made"),
    "by_item_after_break": ("constant", "___stack0", "5", "7", "instead of calling `.item()`"),
    "by_numpy_shape": ("size", "array", "4", "6", "to a tensor"),
    "by_args_length": ("length", "terms", "2", "3", "pad"),
    "by_kwargs_keys": ("dict_keys", "options", "absent", "present", "the same keys"),
    "by_dead_object": ("deallocated", "settings", None, None, "alive"),
    "by_backend": ("backend", None, None, None, "`torch.compile` once"),
}


def written_name(compiled):
    return compiled["title"].split()[0]


@pytest.fixture(scope="module")
def trace(record):
    return record("recompile_causes.py", torch_logs="recompiles,guards,dynamic")


def test_console_output_has_the_same_recompiles(trace):
    def recompiles(log):
        return [
            (each["compile_id"], each["function"], cause["kind"], cause["source"], cause["was"])
            for each in answer("recompiles", log)["recompiles"]
            for cause in each["causes"]
        ]

    assert recompiles(trace.with_name("console.txt")) == recompiles(trace)


@pytest.fixture(scope="module")
def first_causes(trace):
    recompiles = answer("recompiles", trace)["recompiles"]
    return {written_name(each["compile"]): each["causes"] for each in reversed(recompiles)}


@pytest.mark.parametrize("function", CAUSES)
def test_the_cause_is_understood(first_causes, function):
    (cause,) = first_causes[function]
    *expected, remedy = CAUSES[function]
    for key, value in zip(("kind", "source", "was", "now"), expected, strict=True):
        assert value in (..., cause[key]), key
    assert remedy in cause["remedy"]


def test_a_value_from_before_a_break_is_traced_to_its_expression(first_causes):
    assert first_causes["by_shape_after_break"][0]["expression"] == "positives(batch - 1)"
    assert first_causes["by_item_after_break"][0]["expression"] == "batch.max().item()"


def test_no_recompile_is_left_once_the_remedies_are_applied(record, first_causes):
    fixed = record("recompile_causes.py", "--fixed")
    assert answer("recompiles", fixed)["recompiles"] == []
    compiles = answer("compiles", fixed)["compiles"]
    with_graphs = {written_name(each) for each in compiles if each["outcome"] in ("ok", "break")}
    assert with_graphs >= first_causes.keys() == CAUSES.keys()
