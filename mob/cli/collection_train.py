"""`mob train COLLECTION`. It is apart from the command, which on files never starts Django."""

from evaluation.automatic.model_train import start_training
from mob.cli.stored_work import collection_named, finish_job
from mob.startup import start_django
from repository import files


def train_on_collection(name: str, release: str) -> bytes:
    start_django()
    collection = collection_named(name)
    job = start_training(None, collection, release)
    finish_job(job, "step")
    return files.read(collection.trained_models.get(pk=job.result["model"]).file)
