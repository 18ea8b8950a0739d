// at home
