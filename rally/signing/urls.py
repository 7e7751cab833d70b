from rally.signing import desk, phone
from rally.web.guards import desk_page, public_page
from rally.web.retired import following_the_car

by_secret_link = [public_page("sign/<slug:token>/", phone.sign_by_phone)]

for_the_desk = [
    desk_page("cars/<int:number>/sign/", following_the_car(desk.sign)),
    desk_page("cars/<int:number>/people/<int:pk>/age/", following_the_car(desk.mark_minor)),
    desk_page("cars/<int:number>/people/<int:pk>/unsign/", following_the_car(desk.take_back_signature)),
]

urlpatterns = [*by_secret_link, *for_the_desk]
