"""A local checkpoint, for real: a tiny model of random weights, which writes digits until it draws its end."""

from collections import Counter

import pytest
from evalscope import run_task
from support import metric, saved, task, write_rows

pytest.importorskip("accelerate")
torch = pytest.importorskip("torch")

CONTEXT = 90


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

    folder, words = tmp_path_factory.mktemp("weights"), ["end", "other", *"0123456789"]
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "other"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="end").save_pretrained(folder)
    torch.manual_seed(0)
    size = {"vocab_size": len(words), "n_positions": CONTEXT, "n_embd": 8, "n_layer": 1, "n_head": 1}
    GPT2LMHeadModel(GPT2Config(**size, bos_token_id=0, eos_token_id=0)).save_pretrained(folder)
    return folder


@pytest.fixture
def generate(weights, eight):
    def run(folder, config, **options):
        options = {"limit": 1, "repeats": 8, "eval_batch_size": 8, "model": str(weights), **options}
        report = run_task(task(None, folder, "aime24", eight, generation_config=config, **options))["aime24"]
        return report, [row["model_output"] for row in saved(folder, "predictions")]

    return run


def texts(outputs):
    return [output["choices"][0]["message"]["content"] for output in outputs]


def test_each_response_of_a_batch_has_its_own_length_and_finish_reason(tmp_path, generate):
    report, outputs = generate(tmp_path, {"temperature": 1, "max_tokens": 8})
    lengths = [len(text.split()) for text in texts(outputs)]
    assert 0 < metric(report, "truncated").score == lengths.count(8) < 8
    assert [output["usage"]["output_tokens"] for output in outputs] == [min(8, length + 1) for length in lengths]


@pytest.mark.parametrize("seed", [{}, {"seed": 7}, {"extra_body": {"seed": 7}}])
def test_a_repeat_is_the_same_in_any_batch_and_after_resuming(tmp_path, generate, seed):
    config = {"temperature": 1, "max_tokens": 12, **seed}
    unbroken = texts(generate(tmp_path, config, eval_batch_size=4)[1])
    assert len(set(unbroken)) > 5
    (predictions,) = tmp_path.glob("predictions/*/*.jsonl")
    write_rows(predictions, saved(tmp_path, "predictions")[:4])
    assert texts(generate(tmp_path, config, eval_batch_size=2, use_cache=str(tmp_path))[1]) == unbroken


def test_another_seed_gives_other_responses(tmp_path, generate):
    runs = [generate(tmp_path / str(seed), {"temperature": 1, "max_tokens": 12, "seed": seed}) for seed in (1, 2)]
    assert texts(runs[0][1]) != texts(runs[1][1])


def test_a_seeded_draw_obeys_the_sampling_settings(tmp_path, generate):
    def first_words(top_k):
        config = {"temperature": 1, "top_k": top_k, "max_tokens": 1}
        return Counter(texts(generate(tmp_path / str(top_k), config, repeats=240, eval_batch_size=240)[1]))

    assert len(first_words(3)) == 3
    assert all(8 <= count <= 36 for count in first_words(12).values())  # the weights are near uniform


def test_the_default_limit_is_the_room_that_the_prompt_leaves(tmp_path, generate):
    _, (output,) = generate(tmp_path, {"extra_body": {"suppress_tokens": [0]}}, repeats=1, eval_batch_size=1)
    assert (output["usage"]["total_tokens"], output["choices"][0]["stop_reason"]) == (CONTEXT, "max_tokens")
