"""Prints the stock reranker's mean milliseconds a thread. Standard input has [question, answers] pairs."""

import json
import statistics
import sys
import time

from transformers import AutoModelForSequenceClassification, AutoTokenizer

PEER = "cross-encoder/ms-marco-MiniLM-L6-v2"

tokenizer = AutoTokenizer.from_pretrained(PEER)
model = AutoModelForSequenceClassification.from_pretrained(PEER).requires_grad_(False)


def milliseconds(question: str, answers: list[str]) -> float:
    """One batch a thread, at the model's default length."""
    start = time.perf_counter()
    model(**tokenizer([question] * len(answers), answers, padding=True, truncation=True, return_tensors="pt"))
    return 1000 * (time.perf_counter() - start)


threads = json.load(sys.stdin)
milliseconds(*threads[0])
print(statistics.mean(milliseconds(*thread) for thread in threads))
