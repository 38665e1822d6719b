from repository.file_names import names_files
from segmentations.automatic.models import TrainedModel

names_files(TrainedModel, "file")
