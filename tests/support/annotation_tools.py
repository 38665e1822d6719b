"""One Label Studio project in each of its export forms. A project maps each picture to its annotations.

An annotation is its id, its annotator's id, and the top of each block in percent. Pictures are 200 × 100 px.
"""

import json

SIZE = {"original_width": 200, "original_height": 100}


def address(person):
    return f"{('ana', 'bruno', 'chloe', 'dario')[person - 1]}@example.org"


def region(top):
    return {"x": 10, "y": top, "width": 50, "height": 5, "rotation": 0, "rectanglelabels": ["nav"]}


def tasks(project, completed_by=lambda person: person):
    def annotation(number, person, tops):
        result = [{"id": f"r{top}", **SIZE, "value": region(top)} for top in tops]
        return {"id": number, "completed_by": completed_by(person), "result": result}

    return [
        {"id": task, "data": {"image": picture}, "annotations": [annotation(*each) for each in annotations]}
        for task, (picture, annotations) in enumerate(project.items(), 1)
    ]


def rows(project, annotator=lambda person: person):
    return [
        {"image": picture, "id": task, "annotator": annotator(person), "annotation_id": number}
        | {"label": [region(top) | SIZE for top in tops]}
        for task, (picture, annotations) in enumerate(project.items(), 1)
        for number, person, tops in reversed(annotations)
    ]


def coco(project):
    listed = [(picture, tops) for picture, annotations in project.items() for _, _, tops in reversed(annotations)]
    return {
        "images": [
            {"id": number, "file_name": picture.replace("/data/upload/1/", "images/"), "width": 200, "height": 100}
            for number, (picture, _) in enumerate(listed)
        ],
        "categories": [{"id": 0, "name": "nav"}],
        "annotations": [
            {"image_id": number, "category_id": 0, "segmentation": [], "bbox": [20.0, top, 99.99999999, 5.0]}
            for number, (_, tops) in enumerate(listed)
            for top in tops
        ],
    }


FORMS = {
    "json": tasks,
    "snapshot": lambda project: tasks(project, lambda person: {"id": person, "email": address(person)}),
    "min": rows,
    "min-addresses": lambda project: rows(project, address),
    "coco": coco,
}


def save(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data))
    return path
