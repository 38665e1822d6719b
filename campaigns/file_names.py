from campaigns.models import Example
from repository.file_names import names_files

names_files(Example, "picture")
