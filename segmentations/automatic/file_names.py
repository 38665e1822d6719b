from repository.file_names import names_files
from repository.jobs.models import Job
from segmentations.automatic.models import TrainedModel

names_files(TrainedModel, "file")
names_files(Job, "arguments__choice__model_file")
