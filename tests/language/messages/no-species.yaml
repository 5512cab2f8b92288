name: Nobody
