from evaluation.models import CaptureAgreement, ReleasePage, Run
from repository.file_names import names_files
from segmentations.models import EdgeImages

names_files(EdgeImages, "files")
names_files(CaptureAgreement, "heat_map")
names_files(ReleasePage, "files")
names_files(Run, "upload")
