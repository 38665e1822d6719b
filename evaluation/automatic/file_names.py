from evaluation.automatic.models import TrainedModel
from repository.file_names import names_files

names_files(TrainedModel, "file")
