"""A card shows a token of any shape as the kit has it."""

import pytest

import boardwright as bw
from boardwright.pipeline.proofs import Proofs


@pytest.mark.parametrize("shape", ["round", "hexagon", "symbol"])
def test_a_card_has_its_tokens_outline_and_symbol(shape):
    settings = bw.load_preset("coins", {"tokens.coin.shape": shape, "tokens.coin.top": "flat", "symbols.set": "sword,"})
    proof = Proofs(settings).press.proofs(bw.load_symbols("sword,").symbols[0])["coin"]
    (token,) = bw.plan(settings).parts
    assert (token.flat.cut, token.flat.engrave) == (proof.piece, proof.outline)
