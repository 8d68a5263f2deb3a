import pytest

from textabs_ref.corpora import read_corpus


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Reads text or bytes from a file named train and, if given, from one named test."""
    folder = tmp_path_factory.mktemp("own")

    def read(content, test=None, reader=read_corpus, **options):
        for name, data in ("train", content), ("test", test or ""):
            (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return reader(folder / "train", **options, **({"test": folder / "test"} if test else {}))

    return read
