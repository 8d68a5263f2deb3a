"""The runner on a Dask cluster, which the package knows only as an executor."""

from distributed import Client, LocalCluster

from textabs_ref import load_corpus
from textabs_ref.experiments.compare import compare
from textabs_ref.experiments.runner import Runner


def test_a_cluster_gives_the_results_of_local_processes(tmp_path):
    def run(runner):
        return compare(load_corpus("sample"), ["words", "pls"], [6], ["svm"], runner=runner)

    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        on_cluster = run(Runner(executor=client.get_executor(), folder=tmp_path / "jobs"))
    assert on_cluster == run(Runner(1))
    assert len(list((tmp_path / "jobs").iterdir())) == 10
