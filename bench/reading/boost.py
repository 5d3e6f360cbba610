"""Fits boosted trees to rows of float32: label, weight, fold, then the signals. Writes each row's out-of-fold chance."""
import json
import sys

import lightgbm
import numpy

folder, width, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
rows = numpy.fromfile(f"{folder}/rows", dtype=numpy.float32).reshape(-1, width)
label, weight, fold, signals = rows[:, 0], rows[:, 1] / rows[:, 1].mean(), rows[:, 2], rows[:, 3:]
SETTINGS = dict(
    objective="cross_entropy", num_leaves=24, learning_rate=0.1, min_sum_hessian_in_leaf=150, lambda_l2=300,
    feature_fraction=0.4, max_bin=31, seed=1, deterministic=True, force_row_wise=True, verbose=-1,
)
data = lightgbm.Dataset(signals, label, weight=weight, params=SETTINGS, free_raw_data=False)

chances = numpy.zeros(len(rows), dtype=numpy.float32)
for held in numpy.unique(fold):
    model = lightgbm.train(SETTINGS, data.subset(numpy.flatnonzero(fold != held)), rounds)
    chances[fold == held] = model.predict(signals[fold == held])
chances.tofile(f"{folder}/chances")


def plain(node):
    if "leaf_value" in node:
        return round(node["leaf_value"], 3)
    limit = float(f"{node['threshold']:.4g}") if abs(node["threshold"]) > 1e-9 else 0
    return [node["split_feature"], limit, plain(node["left_child"]), plain(node["right_child"])]


model = lightgbm.train(SETTINGS, data, rounds)
trees = [plain(tree["tree_structure"]) for tree in model.dump_model()["tree_info"]]
json.dump({"trees": trees, "gains": list(model.feature_importance("gain"))}, sys.stdout)
