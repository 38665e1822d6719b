from evaluation.models import CaptureAgreement, EdgeImages, ReleasePage, Run
from repository.file_names import names_files

names_files(EdgeImages, "files")
names_files(CaptureAgreement, "heat_map")
names_files(ReleasePage, "files")
names_files(Run, "upload")
