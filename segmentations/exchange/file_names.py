from repository.file_names import names_files
from segmentations.exchange.models import ImportedCapture, JobFile

names_files(JobFile, "file")
names_files(ImportedCapture, "earlier_parts")
