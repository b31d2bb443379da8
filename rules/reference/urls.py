from django.urls import path

from rules.reference import views

app_name = "reference"

urlpatterns = [
    path("", views.index, name="index"),
    path("search/", views.search, name="search"),
    path("lists/<str:list_key>/", views.army_list, name="list"),
    path("powers/", views.powers, name="powers"),
    path("tables/", views.roll_tables, name="tables"),
    path("glossary/", views.glossary, name="glossary"),
    path("scenarios/", views.scenarios, name="scenarios"),
    path("rulings/", views.rulings, name="rulings"),
]
