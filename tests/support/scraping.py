"""Reads `/metrics` as Prometheus does."""

import httpx
from prometheus_client.parser import text_string_to_metric_families

METRICS_TOKEN = "for-the-operator"


def scrape(http: httpx.Client) -> dict[str, float]:
    """Each sample, under its name followed by its labels' values."""
    response = http.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    assert response.status_code == 200, response.text
    samples = (sample for family in text_string_to_metric_families(response.text) for sample in family.samples)
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}
