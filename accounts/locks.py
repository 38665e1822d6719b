from accounts.models import User


def lock_person(user_id: int) -> None:
    """Keeps their changes apart, such as an address's correction and its confirmation. Call in a transaction."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user_id).values_list("pk"))
