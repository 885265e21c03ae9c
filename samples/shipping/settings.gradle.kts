rootProject.name = "tug"
