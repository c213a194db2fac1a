# These pages do not give their own address, so their links need a base.
store: Eletro Sabiá
base_url: https://sabia.example/loja/
