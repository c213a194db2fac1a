"""The shipped weights are those that today's script makes from today's measures."""

import json

import pytest

from fiex_pipeline.labelling.guessing.network import fitted_networks
from training.labelling.guesser import HIDDEN, ROUNDS, SETTINGS
from training.labelling.guesser_record import RECORD, sample_measures, weights_digest

REFIT = "refit: python -m training train labelling.guesser"
SAVED = json.loads(RECORD.read_text(encoding="utf-8"))


def test_the_script_has_the_settings_that_made_the_weights():
    assert (SAVED["settings"], SAVED["weights_sha256"]) == (SETTINGS, weights_digest()), REFIT
    assert [network.hidden.shape[1] for network in fitted_networks()] == [HIDDEN] * (1 + ROUNDS), REFIT


def test_the_measures_have_the_names_order_and_values_that_were_fitted():
    measures = sample_measures()
    assert list(measures) == list(SAVED["measures"]), REFIT
    assert measures == pytest.approx(SAVED["measures"], abs=0.002), REFIT
    assert len(measures) == fitted_networks()[-1].hidden.shape[0]
