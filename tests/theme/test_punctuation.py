import pytest

from explorable.site.punctuation import hold_punctuation

X = "<math><mi>x</mi></math>"
N = '<span class="live" data-text="0">3</span>'


@pytest.mark.parametrize(
    "marked",
    [
        f"so {X} and {N} stay",
        f"so {{{X},}} then {{({N}).}}",
        f"{{({X},}}{{{X})}}",
        '<math display="block"><mi>x</mi></math>.',
        '<span class="live words" data-text="0">up</span>.',
    ],
)
def test_a_box_is_wrapped_with_the_punctuation_that_it_touches(marked):
    plain = marked.replace("{", "").replace("}", "")
    wrapped = marked.replace("{", '<span class="unbroken">').replace("}", "</span>")
    assert hold_punctuation(plain) == wrapped
